"""A small source in each format, with as many of its features as fit."""
from seeds import write

JFLAP = """<?xml version="1.0"?><structure><type>{}</type><automaton>
<state id="0" name="p"><initial/><output>x</output></state><state id="1"><final/></state>
<transition><from>0</from><to>1</to><read>a</read><transout>x</transout></transition>
<transition><from>1</from><to>0</to><read>{}</read><transout/></transition>
</automaton></structure>"""
JFLAP_8 = """<structure type="editor_panel"><structure type="{}">
<structure type="input_alph"><symbol>go</symbol></structure>
<structure type="start_state"><state><id>0</id></state></structure>
<fsa_trans><input>go</input><from><id>0</id></from><to><id>0</id></to></fsa_trans>
<output_func><input>go</input><output>x</output><state><id>0</id></state></output_func>
</structure></structure>"""
OBDD = '{"kind":"obdd","variables":2,"names":["p","q"],"root":2,"nodes":[[0,0,3],[1,0,1]]}'

write([
    'digraph{p->q[label="a,Z/aZ"];q->p[label="0..2"]}',
    '{"kind":"dfa","alphabet":["a","b"],"initial":0,"accepting":[1],"transitions":[[1,0],[1,1]]}',
    '{"kind":"mealy","alphabet":["a"],"initial":0,"transitions":[[1],[0]],"outputs":[["x"],["y"]]}',
    '{"kind":"moore","alphabet":["a"],"initial":0,"transitions":[[1],[0]],"outputs":["x","y"]}',
    OBDD,
    'digraph{s[shape=point];q[shape=doublecircle];s->p;p->q[label="a,b"];q->p[label="0"];'
    'q->q[label="&epsilon;"]}',
    'digraph{__start0[label="" shape=none];__start0->p;p->q[label="a / x\\nb/y"];'
    'q->p[label=<a | b<br/>z>];q[peripheries=2 style=invis]}',
    'digraph model { graph [kind=obdd]; variables=2; start_node=n3; names="a\\nb"; subgraph '
    'sinks { rank=sink; n0 [label="0", shape=box, width=0.5]; n1 [label="1", shape=box, '
    'width=0.5]; } subgraph v1 { rank=same; n2 [label="b", variable=1]; } n2 -> n1 '
    '[style=dashed]; n2 -> n0; subgraph v0 { rank=same; n3 [label="a", variable=0]; } n3 -> '
    'n0 [style=dashed]; n3 -> n2; }',
    *(JFLAP.format(kind, label) for kind in ("fa", "mealy") for label in ("", "a,b", "[0-3]")),
    JFLAP_8.format("fsa"), JFLAP_8.format("mealy_machine"),
    "<structure><type>re</type><expression>(a+!)b*</expression></structure>",
    ".model m\n.inputs a b \\\n c\n.outputs f\n.latch f q 0\n.names a b q f\n1-0 1\n011 1\n"
    ".exdc\n.names c f\n1 1\n.end\n",
    ".model m\n.inputs a\n.outputs f\n.subckt n x=a y=f\n.end\n"
    ".model n\n.inputs x\n.outputs y\n.names x y\n0 1\n.end\n",
    ".i 3\n.o 2\n.ilb a b c\n.ob f g\n.type fdr\n.p 2\n1-0 1-\n011 0~\n.e\n",
    "aag 4 2 1 1 1\n2\n4\n6 8 1\n9\n8 2 7\ni0 a\nl0 q\no0 f\nc\nnote\n",
    b"aig 3 2 0 0 1 1 1\n6\n3\n\2\2i1 b\n",
    "INPUT(a)\nINPUT(b)\nOUTPUT(f)\nq = DFF(f)\ng = XOR(a, q)\nf = NAND(g, b)\n",
    "INPUT(a)\nINPUT(b)\nOUTPUT(f)\ng = XNOR(a, b)\nh = XOR(g, a)\ni = OR(h, a)\nf = OR(i, b)\n",
    "c note\np cnf 3 2\n1 -2 0\n2 3 0\n%\n0\n",
], "a")
write(["(a|b)*abb", "a+[b-d]?(ε|\\*){2,3}", "~(a.*)&[^a]∅"], "b")
write(["a & !b | (c ^ 1)", "x1 -> x2 <-> not (y and 0)", "¬a ∧ b ∨ c'"], "c")
write(["dfa:n=5,k=2", "mealy:n=4,k=3,outputs=2,seed=7", "obdd:n=8,m=6"], "d")
write(["c,a,b", "sift", "reverse", "b d a c"], "e")
write([OBDD], "f")
