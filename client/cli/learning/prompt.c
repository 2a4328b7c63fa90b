/* Reads lines, through libedit on a terminal. */
#include "client/cli/learning/prompt.h"

#include "client/arguments/print.h"
#include "common/base/text.h"

#include <ctype.h>
#include <histedit.h>
#include <locale.h>

enum {
    REMEMBERED_LINES = 1000, /* more than one sitting takes */
    LISTED_MATCHES = 40      /* so that completions fit a screen */
};

struct sb_prompt {
    EditLine *editor;
    History *history;
    const sb_names *first, *any;
    sb_text line;
};

typedef SB_VEC(const char *) matches;

static void add_matches(const sb_names *names, const char *start, size_t length, matches *found) {
    for (uint32_t id = 0; id < names->count; id++)
        if (!strncmp(sb_names_at(names, id), start, length))
            sb_vec_push(found, sb_names_at(names, id));
}

static void list_matches(const matches *found) {
    sb_text list = {0};
    for (size_t i = 0; i < SB_MIN(found->count, LISTED_MATCHES); i++)
        sb_text_printf(&list, "%s  ", found->items[i]);
    putchar('\n');
    sb_print("%s", sb_text_string(&list));
    sb_vec_free(&list);
}

static unsigned char complete(EditLine *editor, wint_t key) {
    (void)key;
    sb_prompt *prompt;
    el_get(editor, EL_CLIENTDATA, &prompt);
    const LineInfo *line = el_line(editor);
    const char *start = line->cursor;
    while (start > line->buffer && start[-1] != ' ' && start[-1] != '/')
        start--;
    size_t length = (size_t)(line->cursor - start);
    matches found = {0};
    if (start == line->buffer)
        add_matches(prompt->first, start, length, &found);
    add_matches(prompt->any, start, length, &found);
    if (found.count == 1) {
        el_insertstr(editor, found.items[0] + length);
        el_insertstr(editor, " ");
    } else if (found.count) {
        list_matches(&found);
    }
    unsigned char action = !found.count ? CC_ERROR : found.count == 1 ? CC_REFRESH : CC_REDISPLAY;
    sb_vec_free(&found);
    return action;
}

static const char *prompt_text(EditLine *editor) {
    (void)editor;
    return "> ";
}

sb_prompt *sb_prompt_new(const sb_names *first, const sb_names *any) {
    sb_prompt *prompt = sb_alloc(1, sizeof *prompt);
    setlocale(LC_CTYPE, "C.UTF-8"); /* symbols are UTF-8, and libedit reads by the locale */
    *prompt = (sb_prompt){el_init("sibyl", stdin, stdout, stderr), history_init(), first, any};
    history(prompt->history, &(HistEvent){0}, H_SETSIZE, REMEMBERED_LINES);
    el_set(prompt->editor, EL_CLIENTDATA, prompt);
    el_set(prompt->editor, EL_EDITOR, "emacs");
    el_set(prompt->editor, EL_SIGNAL, 1);
    el_set(prompt->editor, EL_PROMPT, prompt_text);
    el_set(prompt->editor, EL_HIST, history, prompt->history);
    /* The narrow form copies these names, and never frees them. */
    el_wset(prompt->editor, EL_ADDFN, L"complete", L"Complete a word", complete);
    el_set(prompt->editor, EL_BIND, "^I", "complete", NULL);
    return prompt;
}

void sb_prompt_free(sb_prompt *prompt) {
    el_end(prompt->editor);
    history_end(prompt->history);
    sb_vec_free(&prompt->line);
    free(prompt);
}

char *sb_prompt_read(sb_prompt *prompt) {
    sb_text *line = &prompt->line;
    for (line->count = 0; !line->count;) {
        fflush(stdout);
        const char *typed = el_gets(prompt->editor, &(int){0});
        if (!typed)
            return NULL;
        sb_text_add(line, typed + strspn(typed, " \t"));
        while (line->count && isspace((unsigned char)sb_vec_last(line)))
            line->count--;
    }
    history(prompt->history, &(HistEvent){0}, H_ENTER, sb_text_string(line));
    return line->items;
}
