"""A server's side of the first steps of a run, for each kind of target."""
from seeds import write
from support.raw import assignments, pb, words


def conversation(signature, rules, run):
    status = pb.Status(task=pb.Task(signature=signature, rules=rules), attempt=pb.Attempt(number=1))
    bodies = [{"welcome": pb.Welcome(version=1, team="t")}, {"result": pb.Result(json="[{}]")},
              {"opened": pb.Opened(status=status)},
              *([{"status": status}, {"work": words([[0], [1]])}] if rules.live else []), *run,
              {"attempt": pb.Attempt(number=1, state="SUBMITTED", score=pb.Score(total=9))}]
    replies = [pb.Reply(id=id, **body).SerializeToString() for id, body in enumerate(bodies, 1)]
    return b"".join(bytes([len(reply)]) + reply for reply in replies)


def answers(count, size=1):
    return {"answers": pb.Answers(count=count, values=bytes(size))}


def verdict(word, answer):
    return {"verdict": pb.Verdict(counterexample=word, answer=pb.Answers(count=1, values=answer))}


KINDS = [(pb.Signature(inputs=2, input_names="ab"), words([[0]])),
         (pb.Signature(kind="MEALY", inputs=2, input_names="ab", output_names="xy"), words([[1]])),
         (pb.Signature(kind="MOORE", inputs=2, input_names="ab", output_names="xy"), words([[1]])),
         (pb.Signature(kind="OBDD", inputs=2), assignments([[0, 1]]))]
RULES = [pb.Rules(), pb.Rules(prefix_labels=True, size_bound=3),
         pb.Rules(budget=pb.Limit(most=5), equivalence_budget=pb.Limit())]
ENDINGS = [{"verdict": pb.Verdict(equal=True)}, {"error": pb.Error(code="BUDGET", message="spent")}]

RUNS = [conversation(signature, rules, [answers(1)] * before + [verdict(word, b"\1")] * found
                     + [answers(count, size)] * 3 * found + [ending])
        for signature, word in KINDS for rules in RULES for ending in ENDINGS for before in range(4)
        for found, count, size in [(0, 0, 0), (1, 1, 1), (1, 2, 1), (1, 1, 2)]]
NEWS = pb.Answers(count=2, values=b"\0\2", new_outputs="z", first_new_output=2)

write(RUNS + [conversation(signature, pb.Rules(live="MODELLED"), [{"answers": NEWS}])
              for signature, _ in KINDS[:3]])
