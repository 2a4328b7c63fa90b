package sibyl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** As much JSON as Sibyl's own lines need, so that the adapter adds no dependency. */
final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    /** Gives maps, lists, strings, booleans, null and, as doubles, numbers. */
    static Map<?, ?> parse(String line) {
        return (Map<?, ?>) new Json(line).value();
    }

    static String quote(Object name) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char c : name.toString().toCharArray())
            if (c < ' ' || c == '"' || c == '\\')
                quoted.append(String.format("\\u%04x", (int) c));
            else
                quoted.append(c);
        return quoted.append('"').toString();
    }

    /** The items are JSON already. */
    static String array(Stream<?> items) {
        return items.map(String::valueOf).collect(Collectors.joining(",", "[", "]"));
    }

    static String names(Stream<?> names) {
        return array(names.map(Json::quote));
    }

    /** Passes over separators, and then over `wanted` if that is next. */
    private boolean takes(char wanted) {
        while (" ,:".indexOf(text.charAt(at)) >= 0)
            at++;
        boolean found = text.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private Object value() {
        if (takes('{')) {
            Map<Object, Object> members = new HashMap<>();
            while (!takes('}'))
                members.put(value(), value());
            return members;
        }
        if (takes('[')) {
            List<Object> items = new ArrayList<>();
            while (!takes(']'))
                items.add(value());
            return items;
        }
        return takes('"') ? string() : literal();
    }

    private String string() {
        StringBuilder string = new StringBuilder();
        for (char c; (c = text.charAt(at++)) != '"';)
            string.append(c == '\\' ? escaped() : c);
        return string.toString();
    }

    private char escaped() {
        char c = text.charAt(at++);
        if (c != 'u')
            return "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(c));
        at += 4;
        return (char) Integer.parseInt(text.substring(at - 4, at), 16);
    }

    private Object literal() {
        int start = at;
        while (" ,]}".indexOf(text.charAt(at)) < 0)
            at++;
        String word = text.substring(start, at);
        if (word.equals("true") || word.equals("false"))
            return Boolean.valueOf(word);
        return word.equals("null") ? null : Double.valueOf(word);
    }
}
