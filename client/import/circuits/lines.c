/* Splits a circuit file into lines and words. */
#include "client/import/circuits/lines.h"

static char *take_any(sb_lines *lines) {
    char *line = lines->rest, *end = strchrnul(line, '\n');
    lines->rest = end + (*end != '\0');
    *end = '\0';
    lines->passed++;
    return sb_trim(line);
}

char *sb_lines_take(sb_lines *lines) {
    while (*lines->rest) {
        char *line = take_any(lines);
        lines->number = lines->passed;
        if (*line)
            return line;
    }
    return NULL;
}

/* Gives whether the line goes on. */
static bool split(sb_lines *lines, char *line) {
    *strchrnul(line, '#') = '\0';
    size_t size = strlen(line = sb_trim(line));
    bool continued = !lines->never_joined && size && line[size - 1] == '\\';
    line[size - continued] = '\0';
    char *rest;
    for (char *word = strtok_r(line, " \t\f\v", &rest); word;
         word = strtok_r(NULL, " \t\f\v", &rest))
        sb_vec_push(&lines->words, word);
    return continued;
}

bool sb_lines_next(sb_lines *lines) {
    lines->words.count = 0;
    uint32_t first = 0;
    for (char *line; (line = sb_lines_take(lines));) {
        if (!lines->words.count)
            first = lines->number;
        /* A blank line may follow a backslash, but a statement never goes on with a directive. */
        bool continued = split(lines, line);
        if (lines->words.count && (!continued || lines->rest[strspn(lines->rest, " \t\n")] == '.'))
            break;
    }
    lines->number = first;
    return lines->words.count > 0;
}
