/* Prints a line with its control characters made harmless. */
#include "client/arguments/print.h"

#include "common/base/text.h"

#include <stdio.h>

__attribute__((format(printf, 2, 0))) static void print_line(FILE *stream, const char *format,
                                                             va_list arguments) {
    sb_text line = {0};
    sb_text_vprintf(&line, format, arguments);
    sb_string_defuse(line.items);
    fprintf(stream, "%s\n", line.items);
    sb_vec_free(&line);
}

void sb_print(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stdout, format, arguments);
    va_end(arguments);
}

void sb_note(const char *format, ...) {
    fflush(stdout); /* so that the two keep their order in one pipe */
    va_list arguments;
    va_start(arguments, format);
    print_line(stderr, format, arguments);
    va_end(arguments);
}
