/* The sources of the built-in targets. */
#include "client/import/catalogue.h"

#define MEALY(edges) DFA("", edges)
#define DFA(accepting, edges)                                                                      \
    "digraph {{node [shape=doublecircle] " accepting "} __start0 -> 0\n" edges "}"
#define EDGE(from, label, to) #from " -> " #to " [label=\"" label "\"]\n"
#define ROW(state, on_0, on_1) EDGE(state, "0", on_0) EDGE(state, "1", on_1)

#define COMPARATOR "formula:(a1<->b1) & (a2<->b2) & (a3<->b3) & (a4<->b4) & (a5<->b5) & (a6<->b6)"

// clang-format off
const sb_catalogue_entry sb_catalogue[] = {
    {"tomita-1", "words of 0 and 1 with no 0", "regex:1*0{0}"},
    {"tomita-2", "10, repeated", "regex:(10)*"},
    {"tomita-3", "no odd run of 1s is directly followed by an odd run of 0s",
     DFA("0 1 3", ROW(0, 0, 1) ROW(1, 2, 0) ROW(2, 3, 4) ROW(3, 2, 1) ROW(4, 4, 4))},
    {"tomita-4", "no three 0s in a row", "regex:(1|01|001)*0{0,2}"},
    {"tomita-5", "an even number of 0s and an even number of 1s",
     DFA("0", ROW(0, 1, 2) ROW(1, 0, 3) ROW(2, 3, 0) ROW(3, 2, 1))},
    {"tomita-6", "the numbers of 0s and 1s differ by a multiple of 3",
     DFA("0", ROW(0, 1, 2) ROW(1, 2, 0) ROW(2, 0, 1))},
    {"tomita-7", "0*1*0*1*", "regex:0*1*0*1*"},
    {"parity", "an odd number of 1s", DFA("1", ROW(0, 0, 1) ROW(1, 1, 0))},
    {"vending", "a machine that sells tea for one coin and coffee for two",
     MEALY(EDGE(0, "coin/ok", 1) EDGE(0, "tea/nothing", 0)
           EDGE(0, "coffee/nothing", 0) EDGE(0, "cancel/nothing", 0)
           EDGE(1, "coin/ok", 2) EDGE(1, "tea/tea", 0)
           EDGE(1, "coffee/nothing", 1) EDGE(1, "cancel/refund", 0)
           EDGE(2, "coin/refund", 2) EDGE(2, "tea/tea", 1)
           EDGE(2, "coffee/coffee", 0) EDGE(2, "cancel/refund", 0))},
    {"turnstile", "a coin unlocks it, and a push locks it again",
     MEALY(EDGE(0, "coin/click", 1) EDGE(0, "push/blocked", 0)
           EDGE(1, "coin/refund", 1) EDGE(1, "push/turn", 0))},
    {"door-code", "a door that opens when the last four keys were a b a a",
     MEALY(EDGE(0, "a/shut", 1) EDGE(0, "b/shut", 0) EDGE(1, "a/shut", 1) EDGE(1, "b/shut", 2)
           EDGE(2, "a/shut", 3) EDGE(2, "b/shut", 0) EDGE(3, "a/open", 1) EDGE(3, "b/shut", 2))},
    {"majority", "at least two of three bits are 1", "formula:x1&x2 | x1&x3 | x2&x3"},
    {"parity-8", "an odd number of eight bits are 1", "formula:x1^x2^x3^x4^x5^x6^x7^x8"},
    {"carry", "the carry out of a 4-bit adder",
     "formula:a3&b3 | (a3|b3) & (a2&b2 | (a2|b2) & (a1&b1 | (a1|b1) & a0&b0))",
     "a3,b3,a2,b2,a1,b1,a0,b0"},
    {"multiplexer", "two select bits pick one of four data bits",
     "formula:!s1&!s0&d0 | !s1&s0&d1 | s1&!s0&d2 | s1&s0&d3", "s1,s0,d0,d1,d2,d3"},
    {"comparator-good", "two 6-bit numbers are equal; their bits alternate", COMPARATOR,
     "a1,b1,a2,b2,a3,b3,a4,b4,a5,b5,a6,b6"},
    {"comparator-bad", "the same function, with one number after the other", COMPARATOR,
     "a1,a2,a3,a4,a5,a6,b1,b2,b3,b4,b5,b6"},
    {0},
};
// clang-format on
