// A starter learner for DFAs: L*, with each suffix of a counterexample a column.
//
//     sibyl learn --local dfa:n=20,k=3 --program 'java Learner.java'
//
// It needs no JSON library: symbols stay quoted, and a List prints as a JSON array.
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.*;

public class Learner {
    static final Pattern TOKEN = Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"|\\w+|[\\[\\]]");
    static final Scanner in = new Scanner(System.in, StandardCharsets.UTF_8).useDelimiter("\n");
    static final PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    static final Set<List<String>> columns = new LinkedHashSet<>(List.of(List.of()));

    /** Reads a line, and gives the items of its first array, or null if it has none. */
    static List<String> receive() {
        List<String> tokens = TOKEN.matcher(in.next()).results().map(MatchResult::group).toList();
        return tokens.contains("[") ? tokens.subList(tokens.indexOf("[") + 1, tokens.indexOf("]")) : null;
    }

    static List<String> exchange(String message) {
        out.println(message);
        return receive();
    }

    static List<String> join(List<String> prefix, List<String> suffix) {
        List<String> word = new ArrayList<>(prefix);
        word.addAll(suffix);
        return word;
    }

    static List<String> row(List<String> prefix) {
        List<List<String>> words = columns.stream().map(column -> join(prefix, column)).toList();
        List<String> answers = exchange("{\"membership\": " + words + "}");
        if (answers.size() < words.size())
            System.exit(0); // the budget is spent, and the last hypothesis stands
        return answers;
    }

    /** Explores from the empty word. Each row of answers not seen before is a state. */
    static String hypothesis(List<String> alphabet) {
        List<List<String>> access = new ArrayList<>(List.of(List.of()));
        Map<List<String>, Integer> states = new HashMap<>(Map.of(row(List.of()), 0));
        List<List<Integer>> transitions = new ArrayList<>();
        for (int state = 0; state < access.size(); state++) {
            transitions.add(new ArrayList<>());
            for (String symbol : alphabet) {
                List<String> word = join(access.get(state), List.of(symbol));
                int successor = states.computeIfAbsent(row(word), row -> access.size());
                if (successor == access.size())
                    access.add(word);
                transitions.get(state).add(successor);
            }
        }
        List<Integer> accepting = states.keySet().stream()
            .filter(row -> row.get(0).equals("true")).map(states::get).toList();
        return "{\"kind\": \"dfa\", \"alphabet\": " + alphabet + ", \"initial\": 0, \"accepting\": "
            + accepting + ", \"transitions\": " + transitions + "}";
    }

    public static void main(String[] arguments) {
        List<String> alphabet = receive(), word;
        while ((word = exchange("{\"equivalence\": " + hypothesis(alphabet) + "}")) != null)
            for (int start = 0; start < word.size(); start++)
                columns.add(word.subList(start, word.size()));
    }
}
