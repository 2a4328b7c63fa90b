import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import net.automatalib.exception.FormatException;
import net.automatalib.serialization.dot.DOTParsers;

/** Reads a Moore machine's DOT file with LearnLib's own parser, and prints its outputs on a word. */
final class MooreDot {
    public static void main(String[] arguments) throws IOException, FormatException {
        var machine = DOTParsers.moore().readModel(new File(arguments[0])).model;
        var word = Arrays.asList(arguments).subList(1, arguments.length);
        System.out.println(String.join(" ", machine.computeOutput(word)));
    }
}
