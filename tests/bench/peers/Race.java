import de.learnlib.algorithm.LearningAlgorithm.DFALearner;
import de.learnlib.oracle.MembershipOracle.DFAMembershipOracle;
import de.learnlib.oracle.equivalence.DFARandomWpMethodEQOracle;
import de.learnlib.query.DefaultQuery;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import net.automatalib.automaton.fsa.DFA;
import net.automatalib.word.Word;
import sibyl.Stock;

/**
 * A stock LearnLib learner on DFAs that are answered in process. It prints a line of JSON for each
 * SOURCE: `Race MODE LEARNER REFEREE FOLDER SOURCE...`.
 *
 * `count` counts the queries, and keeps the counterexamples in FOLDER. `time` replays those with no
 * counter, cache or equivalence check. `zulu` tests by random Wp, and follows the accuracy.
 */
final class Race {
    private static final int LEAST_MIDDLE = 4, EXPECTED_MORE = 12, MOST_TESTS = 20_000;
    private static final double WARMING_SECONDS = 2.5; // of CPU, so that a busy machine warms as well
    private static final double LONG_RUN = 0.1; // seconds

    private final String name;
    private final Referee referee;
    private final Path kept;
    private final Set<Long> asked = new HashSet<>();
    private Set<Word<Integer>> sifted = new HashSet<>();

    private Race(String name, Referee referee, Path kept) {
        this.name = name;
        this.referee = referee;
        this.kept = kept;
    }

    /** Words are told apart by this. */
    private static long hash(Word<Integer> word) {
        long hash = 1;
        for (int symbol : word)
            hash = Long.rotateLeft((hash + symbol + 1) * 0x9E3779B97F4A7C15L, 31);
        return hash;
    }

    private DFAMembershipOracle<Integer> countingOracle() {
        return queries -> queries.forEach(query -> {
            asked.add(hash(query.getInput()));
            sifted.add(query.getPrefix());
            query.answer(referee.accepts(query.getInput()));
        });
    }

    private DefaultQuery<Integer, Boolean> answered(Word<Integer> word) {
        return new DefaultQuery<>(word, referee.accepts(word));
    }

    private void refine(DFALearner<Integer> learner, DefaultQuery<Integer, Boolean> wrong) {
        if (!learner.refineHypothesis(wrong))
            throw new IllegalStateException(wrong + " is no counterexample");
    }

    private void checkSize(DFALearner<Integer> learner) {
        if (learner.getHypothesisModel().size() != referee.size())
            throw new IllegalStateException("the last hypothesis is not of the target's size");
    }

    private String count() throws IOException {
        DFALearner<Integer> learner = Stock.dfa(name, referee.alphabet, countingOracle());
        learner.startLearning();
        int equivalence = 1;
        try (var file = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(kept)))) {
            Word<Integer> wrong;
            while ((wrong = referee.counterexample(learner.getHypothesisModel(), sifted)) != null) {
                file.writeInt(wrong.length());
                for (int symbol : wrong)
                    file.writeInt(symbol);
                sifted = new HashSet<>(); // clearing would cost its greatest size, each round
                refine(learner, answered(wrong));
                equivalence++;
            }
        }
        checkSize(learner);
        return "{\"membership\": " + asked.size() + ", \"equivalence\": " + equivalence + "}";
    }

    private double replay(List<DefaultQuery<Integer, Boolean>> counterexamples) {
        DFAMembershipOracle<Integer> oracle = queries -> {
            for (var query : queries)
                query.answer(referee.accepts(query.getPrefix(), query.getSuffix()));
        };
        long start = System.nanoTime();
        DFALearner<Integer> learner = Stock.dfa(name, referee.alphabet, oracle);
        learner.startLearning();
        counterexamples.forEach(wrong -> refine(learner, wrong));
        double seconds = (System.nanoTime() - start) / 1e9;
        checkSize(learner);
        return seconds;
    }

    private static double peakMegabytes() throws IOException {
        String line = Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(each -> each.startsWith("VmHWM")).findAny().orElseThrow();
        return Double.parseDouble(line.split("\\s+")[1]) / 1024;
    }

    private static double cpuSeconds() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
    }

    /** The memory after one run, and the best time of several. Long ones get a collected heap. */
    private String time() throws IOException {
        List<DefaultQuery<Integer, Boolean>> counterexamples = new ArrayList<>();
        var file = new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(kept)));
        while (file.available() > 0)
            counterexamples.add(answered(Referee.word(Referee.readList(file))));
        double best = replay(counterexamples), megabytes = peakMegabytes();
        double start = cpuSeconds();
        do {
            if (best > LONG_RUN)
                System.gc();
            best = Math.min(best, replay(counterexamples));
        } while (cpuSeconds() - start < WARMING_SECONDS);
        return "{\"learner_seconds\": " + best + ", \"megabytes\": " + megabytes + "}";
    }

    private double accuracy(DFA<?, Integer> hypothesis) {
        return referee.testWords.stream()
            .mapToInt(word -> hypothesis.accepts(word) == referee.accepts(word) ? 1 : 0)
            .average().orElseThrow();
    }

    /** The queries so far and the accuracy, at each hypothesis. */
    private String zulu() {
        DFAMembershipOracle<Integer> oracle = countingOracle();
        DFALearner<Integer> learner = Stock.dfa(name, referee.alphabet, oracle);
        var tester = new DFARandomWpMethodEQOracle<>(oracle, LEAST_MIDDLE, EXPECTED_MORE, MOST_TESTS,
                                                     new Random(1), 1);
        List<List<Number>> curve = new ArrayList<>();
        learner.startLearning();
        for (;;) {
            DFA<?, Integer> hypothesis = learner.getHypothesisModel();
            curve.add(List.of(asked.size(), accuracy(hypothesis)));
            var wrong = hypothesis.size() == referee.size()
                ? null : tester.findCounterExample(hypothesis, referee.alphabet);
            if (wrong == null)
                return curve.toString();
            refine(learner, wrong);
        }
    }

    public static void main(String[] arguments) throws IOException {
        for (String source : Arrays.copyOfRange(arguments, 4, arguments.length))
            try (Referee referee = new Referee(arguments[2], source)) {
                Path kept = Path.of(arguments[3], arguments[1] + "-" + Path.of(source).getFileName());
                Race race = new Race(arguments[1], referee, kept);
                System.out.println(switch (arguments[0]) {
                    case "count" -> race.count();
                    case "time" -> race.time();
                    default -> race.zulu();
                });
            }
    }
}
