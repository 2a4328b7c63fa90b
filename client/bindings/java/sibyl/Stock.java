package sibyl;

import de.learnlib.algorithm.LearningAlgorithm.DFALearner;
import de.learnlib.algorithm.LearningAlgorithm.MealyLearner;
import de.learnlib.algorithm.LearningAlgorithm.MooreLearner;
import de.learnlib.algorithm.adt.learner.ADTLearnerBuilder;
import de.learnlib.algorithm.kv.dfa.KearnsVaziraniDFABuilder;
import de.learnlib.algorithm.kv.mealy.KearnsVaziraniMealyBuilder;
import de.learnlib.algorithm.lsharp.LSharpMealyBuilder;
import de.learnlib.algorithm.lstar.dfa.ClassicLStarDFA;
import de.learnlib.algorithm.lstar.mealy.ExtensibleLStarMealyBuilder;
import de.learnlib.algorithm.lstar.moore.ExtensibleLStarMooreBuilder;
import de.learnlib.algorithm.observationpack.dfa.OPLearnerDFABuilder;
import de.learnlib.algorithm.observationpack.mealy.OPLearnerMealyBuilder;
import de.learnlib.algorithm.observationpack.moore.OPLearnerMooreBuilder;
import de.learnlib.algorithm.rivestschapire.RivestSchapireDFA;
import de.learnlib.algorithm.rivestschapire.RivestSchapireMealy;
import de.learnlib.algorithm.rivestschapire.RivestSchapireMoore;
import de.learnlib.algorithm.ttt.dfa.TTTLearnerDFABuilder;
import de.learnlib.algorithm.ttt.mealy.TTTLearnerMealyBuilder;
import de.learnlib.algorithm.ttt.moore.TTTLearnerMooreBuilder;
import de.learnlib.oracle.AdaptiveMembershipOracle;
import de.learnlib.oracle.MembershipOracle;
import java.util.Random;
import net.automatalib.alphabet.Alphabet;
import net.automatalib.word.Word;

/** LearnLib's learners with their default settings, by name: `--program 'java sibyl.Stock ttt'`. */
public final class Stock {
    private static final String NAMES =
        "ttt, observation-pack, rivest-schapire, lstar, kv (not for Moore machines)"
        + " and, for Mealy machines, adt and lsharp";

    private Stock() {}

    public static <I> DFALearner<I> dfa(String name, Alphabet<I> inputs,
                                        MembershipOracle<I, Boolean> oracle) {
        return switch (name) {
        case "kv" -> new KearnsVaziraniDFABuilder<I>().withAlphabet(inputs).withOracle(oracle).create();
        case "ttt" -> new TTTLearnerDFABuilder<I>().withAlphabet(inputs).withOracle(oracle).create();
        case "observation-pack" ->
            new OPLearnerDFABuilder<I>().withAlphabet(inputs).withOracle(oracle).create();
        case "rivest-schapire" -> new RivestSchapireDFA<>(inputs, oracle);
        case "lstar" -> new ClassicLStarDFA<>(inputs, oracle);
        default -> throw unknown(name);
        };
    }

    public static <I, O> MealyLearner<I, O> mealy(String name, Alphabet<I> inputs,
                                                  MembershipOracle<I, Word<O>> oracle,
                                                  AdaptiveMembershipOracle<I, O> adaptive, long seed) {
        return switch (name) {
        case "kv" ->
            new KearnsVaziraniMealyBuilder<I, O>().withAlphabet(inputs).withOracle(oracle).create();
        case "ttt" -> new TTTLearnerMealyBuilder<I, O>().withAlphabet(inputs).withOracle(oracle).create();
        case "observation-pack" ->
            new OPLearnerMealyBuilder<I, O>().withAlphabet(inputs).withOracle(oracle).create();
        case "rivest-schapire" -> new RivestSchapireMealy<>(inputs, oracle);
        case "lstar" ->
            new ExtensibleLStarMealyBuilder<I, O>().withAlphabet(inputs).withOracle(oracle).create();
        case "adt" -> new ADTLearnerBuilder<I, O>().withAlphabet(inputs).withOracle(adaptive).create();
        case "lsharp" -> new LSharpMealyBuilder<I, O>().withAlphabet(inputs).withOracle(adaptive)
            .withRandom(new Random(seed)).create();
        default -> throw unknown(name);
        };
    }

    public static <I, O> MooreLearner<I, O> moore(String name, Alphabet<I> inputs,
                                                  MembershipOracle<I, Word<O>> oracle) {
        return switch (name) {
        case "ttt" -> new TTTLearnerMooreBuilder<I, O>().withAlphabet(inputs).withOracle(oracle).create();
        case "observation-pack" ->
            new OPLearnerMooreBuilder<I, O>().withAlphabet(inputs).withOracle(oracle).create();
        case "rivest-schapire" -> new RivestSchapireMoore<>(inputs, oracle);
        case "lstar" ->
            new ExtensibleLStarMooreBuilder<I, O>().withAlphabet(inputs).withOracle(oracle).create();
        default -> throw unknown(name);
        };
    }

    private static IllegalArgumentException unknown(String name) {
        return new IllegalArgumentException("`" + name + "` is not among " + NAMES);
    }

    public static void main(String[] arguments) {
        String name = String.join(" ", arguments);
        Sibyl sibyl = new Sibyl();
        if (sibyl.isMealy())
            sibyl.learn(mealy(name, sibyl.alphabet(), sibyl.mealyOracle(), sibyl.adaptiveOracle(),
                              sibyl.seed()),
                        sibyl.mealyEquivalence());
        else if (sibyl.isMoore())
            sibyl.learn(moore(name, sibyl.alphabet(), sibyl.mooreOracle()), sibyl.mooreEquivalence());
        else
            sibyl.learn(dfa(name, sibyl.alphabet(), sibyl.dfaOracle()), sibyl.dfaEquivalence());
    }
}
