/* Finds the models of a BLIF file, their ports, and the one on top. */
#include "client/import/circuits/blif_models.h"

#include "client/import/circuits/lines.h"

static void open_model(sb_blif_file *file, const char *name) {
    sb_names_add_fresh(&file->names, name);
    sb_vec_push(&file->models,
                (sb_blif_model){name, file->statements.count, file->statements.count});
}

static void add_statement(sb_blif_file *file, const sb_lines *lines) {
    sb_blif_model *model = &sb_vec_last(&file->models);
    char **words = lines->words.items;
    sb_vec_push(&file->statements,
                (sb_blif_statement){file->words.count, lines->words.count, lines->number});
    sb_vec_append(&file->words, words, lines->words.count);
    model->end++;
    model->words += lines->words.count;
    sb_names *ports = !strcmp(*words, ".outputs") ? &model->outputs : &model->inputs;
    if (ports == &model->outputs || !strcmp(*words, ".inputs") || !strcmp(*words, ".clock"))
        for (size_t i = 1; i < lines->words.count; i++)
            sb_names_add(ports, words[i]);
}

static void skip_state_table(sb_blif_model *model, sb_lines *lines) {
    model->table_line = lines->number;
    while (sb_lines_next(lines) && strcmp(lines->words.items[0], ".end_kiss") != 0)
        continue;
}

static void mark_used(sb_blif_file *file) {
    for (size_t i = 0; i < file->statements.count; i++) {
        char **words = &file->words.items[file->statements.items[i].first];
        if (file->statements.items[i].count < 2 || strcmp(*words, ".subckt") != 0)
            continue;
        uint32_t model = sb_names_find(&file->names, words[1]);
        if (model != SB_NONE)
            file->models.items[model].used = true;
    }
}

sb_blif_file sb_blif_split(char *text) {
    sb_blif_file file = {0};
    sb_lines lines = {text};
    for (bool open = false; sb_lines_next(&lines);) {
        const char *first = lines.words.items[0];
        bool heading = !strcmp(first, ".model");
        if (heading || !open)
            open_model(&file, heading ? sb_vec_last(&lines.words) : "");
        open = strcmp(first, ".end") != 0;
        if (!strcmp(first, ".start_kiss"))
            skip_state_table(&sb_vec_last(&file.models), &lines);
        else if (open)
            add_statement(&file, &lines);
    }
    if (!file.models.count)
        open_model(&file, "");
    sb_vec_free(&lines.words);
    mark_used(&file);
    return file;
}

void sb_blif_file_free(sb_blif_file *file) {
    for (size_t i = 0; i < file->models.count; i++) {
        sb_names_free(&file->models.items[i].inputs);
        sb_names_free(&file->models.items[i].outputs);
    }
    sb_vec_free(&file->words);
    sb_vec_free(&file->statements);
    sb_vec_free(&file->models);
    sb_names_free(&file->names);
}

uint32_t sb_blif_top(const sb_blif_file *file, sb_source *loaded) {
    const sb_blif_model *models = file->models.items;
    uint32_t top = SB_NONE;
    for (uint32_t id = 0; id < file->models.count; id++) {
        if (models[id].used || models[id].first == models[id].end)
            continue;
        if (top != SB_NONE) {
            sb_source_note(loaded, "read the model `%s`, and not what starts on line %u",
                           models[top].name, file->statements.items[models[id].first].line);
            break;
        }
        top = id;
    }
    return top == SB_NONE ? 0 : top;
}
