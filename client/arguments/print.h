/* Lines for the terminal. Control characters in users' text never reach it. */
#pragma once

/* One line of results, on standard output. */
__attribute__((format(printf, 1, 2))) void sb_print(const char *format, ...);

/* One line of progress or advice, on standard error. */
__attribute__((format(printf, 1, 2))) void sb_note(const char *format, ...);
