package sibyl;

import de.learnlib.algorithm.LearningAlgorithm;
import de.learnlib.oracle.MembershipOracle;
import de.learnlib.query.DefaultQuery;
import java.util.*;
import java.util.function.BiFunction;
import net.automatalib.alphabet.Alphabet;
import net.automatalib.alphabet.impl.Alphabets;
import net.automatalib.automaton.concept.Output;
import net.automatalib.automaton.fsa.impl.CompactDFA;
import net.automatalib.automaton.transducer.impl.CompactMealy;
import net.automatalib.ts.simple.SimpleDTS;
import net.automatalib.word.Word;

/** Stock KV with no Sibyl, on the model JSON of standard input. Prints the counts that it took. */
final class LocalKv {
    private int membership, symbols, equivalence;

    private <D> MembershipOracle<String, D> counted(BiFunction<Word<String>, Word<String>, D> target) {
        return queries -> queries.forEach(query -> {
            membership++;
            symbols += query.getInput().length();
            query.answer(target.apply(query.getPrefix(), query.getSuffix()));
        });
    }

    private <A extends SimpleDTS<?, String> & Output<String, D>, D> void learn(
        LearningAlgorithm<? extends A, String, D> learner, A target, Alphabet<String> inputs) {
        learner.startLearning();
        for (Word<String> wrong; (wrong = shortest(target, learner.getHypothesisModel(), inputs)) != null;)
            learner.refineHypothesis(new DefaultQuery<>(wrong, target.computeOutput(wrong)));
    }

    private <A extends SimpleDTS<?, String> & Output<String, ?>> Word<String> shortest(
        A target, A hypothesis, Alphabet<String> inputs) {
        equivalence++;
        Set<Object> seen = new HashSet<>();
        Queue<Word<String>> queue = new ArrayDeque<>(List.of(Word.epsilon()));
        for (Word<String> word; (word = queue.poll()) != null;) {
            if (!target.computeOutput(word).equals(hypothesis.computeOutput(word)))
                return word;
            if (seen.add(List.of(target.getState(word), hypothesis.getState(word))))
                inputs.stream().map(word::append).forEach(queue::add);
        }
        return null;
    }

    private static Object cell(Object table, int row, int column) {
        return ((List<?>) ((List<?>) table).get(row)).get(column);
    }

    public static void main(String[] arguments) {
        Map<?, ?> model = Json.parse(new Scanner(System.in).nextLine());
        Alphabet<String> inputs = Alphabets.fromList(
            ((List<?>) model.get("alphabet")).stream().map(String.class::cast).toList());
        boolean isDfa = model.containsKey("accepting");
        CompactDFA<String> dfa = new CompactDFA<>(inputs);
        CompactMealy<String, Object> mealy = new CompactMealy<>(inputs);
        int size = ((List<?>) model.get("transitions")).size();
        for (int state = 0; state < size; state++) {
            dfa.addIntState(isDfa && ((List<?>) model.get("accepting")).contains((double) state));
            mealy.addIntState();
            for (int i = 0; i < inputs.size(); i++) {
                int next = ((Double) cell(model.get("transitions"), state, i)).intValue();
                dfa.setTransition(state, i, next);
                mealy.setTransition(state, i, next, isDfa ? null : cell(model.get("outputs"), state, i));
            }
        }
        dfa.setInitialState(((Double) model.get("initial")).intValue());
        mealy.setInitialState(dfa.getIntInitialState());
        LocalKv run = new LocalKv();
        if (isDfa)
            run.learn(Stock.dfa("kv", inputs, run.counted(dfa::computeSuffixOutput)), dfa, inputs);
        else
            run.learn(Stock.mealy("kv", inputs, run.counted(mealy::computeSuffixOutput), null, 0),
                      mealy, inputs);
        System.out.println(List.of(run.membership, run.symbols, run.equivalence));
    }
}
