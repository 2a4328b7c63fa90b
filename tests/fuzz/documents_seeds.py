"""One or more of each kind of document, in the order of the readers in documents.c."""
import json

from seeds import TESTS, write
from support.rosters import CANVAS, MOODLE_WORKSHEET

EXAMPLES = TESTS.parent / "docs" / "examples"
MODELS = [
    '{"kind":"dfa","alphabet":["a","b"],"initial":0,"accepting":[],"transitions":[[0,0]]}',
    '{"kind":"dfa","alphabet":["a","b"],"initial":0,"accepting":[0],"transitions":[[0,0]]}',
    '{"kind":"mealy","alphabet":["a","b"],"initial":0,"transitions":[[0,0]],"outputs":[["0","z"]]}',
    '{"kind":"obdd","variables":4,"root":2,"nodes":[[0,0,1]]}']
WORDS = [",".join(json.dumps(["a"] * length) for length in range(10)),
         '["a","b"]', '["a"],{"continue":["\\u0062"]}', '"0110"']

write(["abba", "a b", "ε", "0110", "a,b"], "a")
write((f'{{"membership":[{words}]}}\n{{"equivalence":{model}}}\n{{"final":{model}}}'
       for words in WORDS for model in MODELS), "b")
write((f'{{"type":"{kind}","word":{word},"answer":{answer},"prefixes":"011"}}\n'
       f'{{"type":"equivalence","size":2,"counterexample":{word},"answer":{answer}}}\n'
       '{"type":"equivalence","size":3,"counterexample":null}\n'
       for kind in ("membership", "continuation")
       for word, answer in [('["a","b"]', "true"), ('["b"]', '["0"]'), ('"0110"', "false")]), "c")
write([(EXAMPLES / "roster.csv").read_bytes(), '\ufeffsep=;\r\nName;x\r\n"a ""b""";1\r\n'], "d")
write(["<sibyl://token@[::1]:7411/plaintext>", "sibyl://token@host/" + "ab" * 32], "e")
write((f"{students}\0{marks}" for students in (CANVAS, MOODLE_WORKSHEET) for marks in [
    "student,id,site,points,out of\nAda Lovelace,71,moodle,7.5,10\nliwei,53,canvas,0,10\nX,,,1,10",
    'name;address;points;out of\nWei Li;wei2@example.org;"2,5";3\nWei Li;;1;3']), "f")
