import java.io.*;
import java.util.*;
import net.automatalib.alphabet.Alphabet;
import net.automatalib.alphabet.impl.Alphabets;
import net.automatalib.automaton.fsa.DFA;
import net.automatalib.word.Word;

/** A target, answered in this process, and its shortest counterexamples, from ../referee.c. */
final class Referee implements AutoCloseable {
    private static final int AUDIT_PERIOD = 1024;

    final Alphabet<Integer> alphabet;
    final List<Word<Integer>> testWords = new ArrayList<>();
    private final DataInputStream in;
    private final DataOutputStream out;
    private final int start, width;
    private final int[] next, labels;
    // The hypothesis as the referee has it.
    private final Map<Object, Integer> ids = new HashMap<>();
    private final List<Object> states = new ArrayList<>();
    private final List<int[]> rows = new ArrayList<>();
    private int rounds;

    Referee(String program, String source) throws IOException {
        Process process =
            new ProcessBuilder(program, source).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        in = new DataInputStream(process.getInputStream());
        out = new DataOutputStream(process.getOutputStream());
        start = in.readInt();
        next = readList(in);
        labels = readList(in);
        width = next.length / labels.length;
        alphabet = Alphabets.integers(0, width - 1);
        for (int left = in.readInt(); left > 0; left--)
            testWords.add(word(readList(in)));
    }

    static int[] readList(DataInputStream from) throws IOException {
        int[] list = new int[from.readInt()];
        for (int i = 0; i < list.length; i++)
            list[i] = from.readInt();
        return list;
    }

    static Word<Integer> word(int[] symbols) {
        return Arrays.stream(symbols).boxed().collect(Word.collector());
    }

    int size() {
        return labels.length;
    }

    boolean accepts(Word<Integer> prefix, Word<Integer> suffix) {
        return labels[run(run(start, prefix), suffix)] == 1;
    }

    boolean accepts(Word<Integer> word) {
        return accepts(word, Word.epsilon());
    }

    private int run(int state, Word<Integer> word) {
        for (int i = 0, length = word.length(); i < length; i++)
            state = next[state * width + word.getSymbol(i)];
        return state;
    }

    /**
     * Null if there is none. Reading all of a large hypothesis each round would take minutes, so
     * only the rows along the words that the learner has `sifted` are read, and now and then all,
     * to check that this misses nothing.
     */
    <S> Word<Integer> counterexample(DFA<S, Integer> hypothesis, Set<Word<Integer>> sifted)
        throws IOException {
        int initial = id(hypothesis.getInitialState());
        List<Integer> changed = new ArrayList<>();
        if (sifted.size() >= rows.size() / 4)
            read(hypothesis, 0, changed);
        else
            for (S state : passed(hypothesis, sifted))
                readRow(hypothesis, id(state), changed);
        read(hypothesis, rows.size(), changed);
        int known = changed.size();
        if (++rounds % AUDIT_PERIOD == 0)
            read(hypothesis, 0, changed);
        if (changed.size() > known)
            throw new IllegalStateException("a row changed where nothing was sifted");
        for (int number : new int[] {rows.size(), initial, changed.size()})
            out.writeInt(number);
        for (int row : changed)
            for (int number : rows.get(row))
                out.writeInt(number);
        out.flush();
        return in.readInt() == 0 ? null : word(readList(in));
    }

    private static <S> Set<S> passed(DFA<S, Integer> hypothesis, Set<Word<Integer>> words) {
        Set<S> passed = new LinkedHashSet<>();
        for (Word<Integer> word : words) {
            S state = hypothesis.getInitialState();
            for (Integer symbol : word) {
                passed.add(state);
                state = hypothesis.getSuccessor(state, symbol);
            }
        }
        return passed;
    }

    private int id(Object state) {
        return ids.computeIfAbsent(state, added -> {
            states.add(added);
            return states.size() - 1;
        });
    }

    private <S> void read(DFA<S, Integer> hypothesis, int first, List<Integer> changed) {
        for (int id = first; id < states.size(); id++)
            readRow(hypothesis, id, changed);
    }

    @SuppressWarnings("unchecked")
    private <S> void readRow(DFA<S, Integer> hypothesis, int id, List<Integer> changed) {
        if (id > rows.size())
            return; // new rows are read in order, later
        S state = (S) states.get(id);
        int[] row = new int[2 + width];
        row[0] = id;
        row[1] = hypothesis.isAccepting(state) ? 1 : 0;
        for (int symbol = 0; symbol < width; symbol++)
            row[2 + symbol] = id(hypothesis.getSuccessor(state, (Integer) symbol));
        if (id == rows.size())
            rows.add(null);
        if (!Arrays.equals(rows.set(id, row), row))
            changed.add(id);
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
