"""One or more inputs for each reader, in the order of commands.c."""
from seeds import TESTS, write

COLUMNS = ("status kind size membership learning symbols equivalence round_trips seconds exact "
           "accuracy score budget error target_size version curve id").split()
ROW = "{} dfa 3 {} 7 40 2 5 0.25 true 0.9 1 50 e 3 1 1:0.5,9:1 #"
MOVES = ["0\nab\nset 0 a 1\nset 0 b 0\nset 1 a 0\nset 1 b 1\naccept 1\nreject 0\ntry ab\n{}",
         "1\nask a b\nstart 1\nload regex:a*b\n{}", "0\nload dfa:n=2,k=2\n{}",
         "2\nset 0 a/0 0\nset 0 b/1 0\nask ab\ntry b\n{}",
         "3\n0110\nnode 2 x1 0 3\nnode 3 2 1 0\nstart 2\ntry 0101\n{}"]
PRINT = "ab:" * 31 + "AB"


def rows(statuses):
    lines = (ROW.format(status, 9 + index**2) for index, status in enumerate(statuses))
    return "sibyl rows 1\n" + "\n".join([" ".join(COLUMNS), *lines]).replace(" ", "\t")


write(["--json idle x --budget 5 --counterexamples=long --no-equivalence --size-bound 3",
       "also idle --tester wp:bound=3,depth=2 -- -x", "help also", "--version", "idle -h"], "a")
write((moves.format("show\ncheck\nanswers\nsave f.dot\nhelp\nquit") for moves in MOVES), "b")
write(["host:80", "[::1]:7411", "frame=100", "sha256:" + PRINT, "2/3",
       "sibyl://token@host:1/plaintext"], "c")
write([f' token\r\n{{"listen":"host:1","fingerprint":"{PRINT}"}}', "sibyl://t@h/" + "ab" * 32], "d")
write(['{"title":"t","targets":["dfa:n={2,3},k=2",{"source":"obdd:n=4,m=3","name":"o"}],'
       '"algorithms":["auto",{"name":"p","program":"x d.json >y"}],"seeds":[1,5],"time_limit":9}',
       '{"format":1,"targets":["{d,x}.*",{"source":"o.json","output":"#0",'
       '"order":"sift"},"server:t"],"algorithms":"auto","memory_limit":9,"accuracy":true}',
       '{"experiments":[{"title":"e","targets":"regex:a*b","x":"n","repeats":2,"seeds":2,'
       '"algorithms":{"algorithm":"ttt","tester":"wp:bound=3","cache":false},"rules":[{"name":"r",'
       '"budget":"baseline","equivalence":false,"counterexamples":"long","size_bound":4}]}]}'], "e")
write([rows(["ok"] * 12), rows(["ok", "timeout", "ok", "ok"])], "f")
write([*(path.read_bytes() for path in sorted(TESTS.parent.glob("docs/examples/*.json"))),
       '{"name":"c","phases":[{"name":"p","start":"2030-01-01T09:00:00.5+01:00"}],"categories":'
       '[{"name":"f","source":"d.json"},{"name":"g","source":"{x}.json","grid":{"x":["d","o"]}}]}'],
      "g")
write((f'{{"name":"l","title":"t","minutes":5,"marked":{marked},"handout":["# h"],"exercises":['
       '{"name":"e","title":"t","source":"d.json","if_marked":"dfa:n=3,k=2","hint":"h",'
       '"solution":"s","budget":9,"equivalence":2,"counterexamples":"long","show_size":false},'
       '{"name":"f","title":"t","source":"obdd:n=4,m=3","points":2}]}'
       for marked in ("true", "false")), "h")
