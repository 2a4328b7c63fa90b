package sibyl;

import de.learnlib.algorithm.LearningAlgorithm;
import de.learnlib.oracle.AdaptiveMembershipOracle;
import de.learnlib.oracle.EquivalenceOracle;
import de.learnlib.oracle.EquivalenceOracle.DFAEquivalenceOracle;
import de.learnlib.oracle.EquivalenceOracle.MealyEquivalenceOracle;
import de.learnlib.oracle.EquivalenceOracle.MooreEquivalenceOracle;
import de.learnlib.oracle.MembershipOracle.DFAMembershipOracle;
import de.learnlib.oracle.MembershipOracle.MealyMembershipOracle;
import de.learnlib.oracle.MembershipOracle.MooreMembershipOracle;
import de.learnlib.query.AdaptiveQuery;
import de.learnlib.query.AdaptiveQuery.Response;
import de.learnlib.query.DefaultQuery;
import de.learnlib.query.Query;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.automatalib.alphabet.Alphabet;
import net.automatalib.alphabet.impl.Alphabets;
import net.automatalib.automaton.UniversalDeterministicAutomaton;
import net.automatalib.automaton.concept.StateIDs;
import net.automatalib.word.Word;

/**
 * LearnLib's oracles, for use with `--program` (docs/reference/adapters.md). Symbols and outputs
 * are strings. Each of LearnLib's batches is one round trip. Asking for an oracle of another kind
 * than the target's throws IllegalStateException.
 */
public final class Sibyl {
    /** Thrown through the learner once the budget of queries or of cost is spent. */
    public static final class BudgetSpent extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    private final PrintStream out = new PrintStream(System.out, false, StandardCharsets.UTF_8);
    private final Map<?, ?> task = receive();
    private final Alphabet<String> alphabet;

    /**
     * Reads the task. It takes over standard input and output, so call it first: from here on
     * System.out goes to standard error.
     */
    public Sibyl() {
        System.setOut(System.err);
        if (!task.containsKey("alphabet"))
            throw new IllegalStateException("LearnLib learns automata, and this is an OBDD");
        alphabet = Alphabets.fromList(word(task.get("alphabet")).asList());
    }

    public Alphabet<String> alphabet() {
        return alphabet;
    }

    /** A target that is neither a Mealy nor a Moore machine is a DFA. */
    public boolean isMealy() {
        return task.get("kind").equals("mealy");
    }

    public boolean isMoore() {
        return task.get("kind").equals("moore");
    }

    /** If not, Sibyl's default tester stands in, at the cost of membership queries. */
    public boolean answersEquivalence() {
        return (Boolean) task.get("equivalence");
    }

    /** The most resets plus input symbols that the queries may cost, if that is limited. */
    public OptionalLong costBudget() {
        Number most = (Number) task.get("cost_budget");
        return most == null ? OptionalLong.empty() : OptionalLong.of(most.longValue());
    }

    /** For the learner's random choices. */
    public long seed() {
        return ((Number) task.get("seed")).longValue();
    }

    public DFAMembershipOracle<String> dfaOracle() {
        require("dfa");
        return queries -> answer(queries, (query, verdict) -> (Boolean) verdict);
    }

    public MealyMembershipOracle<String, String> mealyOracle() {
        require("mealy");
        return queries ->
            answer(queries, (query, outputs) -> word(outputs).suffix(query.getSuffix().length()));
    }

    /** An answer starts with the output of the state that the query's prefix reaches. */
    public MooreMembershipOracle<String, String> mooreOracle() {
        require("moore");
        return queries ->
            answer(queries, (query, outputs) -> word(outputs).subWord(query.getPrefix().length()));
    }

    /** For ADT and L#, which choose each input by the outputs so far. Each continues the query. */
    public AdaptiveMembershipOracle<String, String> adaptiveOracle() {
        require("mealy");
        return queries -> queries.forEach(this::follow);
    }

    /** This and the next two work under any rules: see answersEquivalence. */
    public DFAEquivalenceOracle<String> dfaEquivalence() {
        require("dfa");
        return (hypothesis, inputs) -> compare(model(hypothesis), Boolean.class::cast);
    }

    public MealyEquivalenceOracle<String, String> mealyEquivalence() {
        require("mealy");
        return (hypothesis, inputs) -> compare(model(hypothesis), Sibyl::word);
    }

    public MooreEquivalenceOracle<String, String> mooreEquivalence() {
        require("moore");
        return (hypothesis, inputs) -> compare(model(hypothesis), Sibyl::word);
    }

    /**
     * Runs a learner as LearnLib's Experiment does, until `judge` finds no counterexample or the
     * budget is spent, and ends the run with its last whole hypothesis.
     */
    public <A extends UniversalDeterministicAutomaton<?, String, ?, ?, ?>, D> void learn(
        LearningAlgorithm<A, String, D> learner, EquivalenceOracle<? super A, String, D> judge) {
        String last = null;
        try {
            learner.startLearning();
            for (;;) {
                A hypothesis = learner.getHypothesisModel();
                // Written now, since a refinement that is cut short leaves it broken.
                UniversalDeterministicAutomaton<?, String, ?, ?, ?> whole = hypothesis;
                last = model(whole);
                DefaultQuery<String, D> wrong = judge.findCounterExample(hypothesis, alphabet);
                if (wrong == null)
                    break;
                learner.refineHypothesis(wrong);
            }
        } catch (BudgetSpent spent) {
            if (last == null)
                return;
        }
        send("final", last);
    }

    private void require(String kind) {
        if (!task.get("kind").equals(kind))
            throw new IllegalStateException(
                "this oracle is for kind " + kind + ", and the target's is " + task.get("kind"));
    }

    private <D> void answer(Collection<? extends Query<String, D>> queries,
                            BiFunction<Query<String, D>, Object, D> read) {
        Iterator<?> answers =
            ask(queries.stream().map(query -> Json.names(query.getInput().stream()))).iterator();
        for (Query<String, D> query : queries)
            query.answer(read.apply(query, answers.next()));
    }

    private void follow(AdaptiveQuery<String, String> query) {
        for (Response next = Response.RESET; next != Response.FINISHED;) {
            String input = Json.names(Stream.of(query.getInput()));
            String step = next == Response.RESET ? input : "{\"continue\":" + input + "}";
            next = query.processOutput(word(ask(Stream.of(step)).get(0)).firstSymbol());
        }
    }

    private List<?> ask(Stream<String> words) {
        send("membership", Json.array(words));
        Map<?, ?> reply = receive();
        if (reply.containsKey("spent"))
            throw new BudgetSpent();
        return (List<?>) reply.get("answers");
    }

    private <D> DefaultQuery<String, D> compare(String model, Function<Object, D> read) {
        send("equivalence", model);
        Map<?, ?> reply = receive();
        Object wrong = reply.get("counterexample");
        return wrong == null ? null : new DefaultQuery<>(word(wrong), read.apply(reply.get("answer")));
    }

    private <S> String model(UniversalDeterministicAutomaton<S, String, ?, ?, ?> hypothesis) {
        StateIDs<S> ids = hypothesis.stateIDs();
        List<S> states = Stream.iterate(0, id -> id + 1).limit(hypothesis.size())
            .map(ids::getState).collect(Collectors.toList());
        String labels = isMealy()
            ? "\"outputs\":" + table(states, (s, a) -> Json.quote(hypothesis.getTransitionProperty(s, a)))
            : isMoore()
            ? "\"outputs\":" + Json.array(states.stream().map(s -> Json.quote(hypothesis.getStateProperty(s))))
            : "\"accepting\":" + Json.array(states.stream()
                .filter(s -> (Boolean) hypothesis.getStateProperty(s)).map(ids::getStateId));
        return "{\"kind\":" + Json.quote(task.get("kind"))
            + ",\"alphabet\":" + Json.names(alphabet.stream())
            + ",\"initial\":" + ids.getStateId(hypothesis.getInitialState())
            + ",\"transitions\":" + table(states, (s, a) -> ids.getStateId(hypothesis.getSuccessor(s, a)))
            + "," + labels + "}";
    }

    private <S> String table(List<S> states, BiFunction<S, String, Object> cell) {
        return Json.array(
            states.stream().map(s -> Json.array(alphabet.stream().map(a -> cell.apply(s, a)))));
    }

    private static Word<String> word(Object names) {
        return ((List<?>) names).stream().map(String.class::cast).collect(Word.collector());
    }

    private void send(String key, String value) {
        out.print("{\"" + key + "\":" + value + "}\n");
        out.flush();
    }

    private Map<?, ?> receive() {
        try {
            String line = in.readLine();
            if (line == null)
                throw new IOException("Sibyl has hung up, or did not start this with --program");
            return Json.parse(line);
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }
}
