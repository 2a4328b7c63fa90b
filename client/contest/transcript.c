/* Joins the pieces of continued words in a server's record. */
#include "client/contest/transcript.h"

sb_transcript sb_transcript_new(void) {
    return (sb_transcript){.ready = json_array(), .latest = json_object()};
}

void sb_transcript_free(sb_transcript *transcript) {
    json_decref(transcript->ready);
    json_decref(transcript->held);
    json_decref(transcript->latest);
}

void sb_transcript_flush(sb_transcript *transcript) {
    if (transcript->held)
        json_array_append_new(transcript->ready, transcript->held);
    transcript->held = NULL;
}

/* A piece's prefix labels, or a Moore machine's outputs, start with the last of those before it. */
static void lengthen(json_t *whole, const json_t *piece) {
    json_t *answer = json_object_get(piece, "answer");
    const char *labels = sb_json_text(whole, "prefixes");
    const char *more = sb_json_text(piece, "prefixes");
    json_array_extend(json_object_get(whole, "word"), json_object_get(piece, "word"));
    size_t outputs = json_array_size(answer);
    for (size_t i = outputs > json_array_size(json_object_get(piece, "word")); i < outputs; i++)
        json_array_append(json_object_get(whole, "answer"), json_array_get(answer, i));
    if (!json_is_array(answer))
        json_object_set(whole, "answer", answer);
    if (labels && more && *more)
        json_object_set_new(whole, "prefixes", json_sprintf("%s%s", labels, more + 1));
    json_object_set(whole, "time", json_object_get(piece, "time"));
}

/* The line before is missing only if it has been pruned; the piece then stands as it came. */
void sb_transcript_add(sb_transcript *transcript, json_t *line) {
    const char *session = sb_json_text(line, "session");
    json_t *type = json_object_get(line, "type");
    json_t *before = session && json_object_get(line, "continues")
                         ? json_object_get(transcript->latest, session)
                         : NULL;
    bool is_free = json_is_string(type) && !strcmp(json_string_value(type), "continuation");
    if (before && before == transcript->held && is_free) {
        lengthen(before, line);
        return;
    }
    sb_transcript_flush(transcript);
    transcript->held = before ? json_deep_copy(before) : json_incref(line);
    if (before) {
        lengthen(transcript->held, line);
        json_object_set(transcript->held, "type", type);
    }
    if (session && !json_object_get(transcript->held, "continues"))
        json_object_set(transcript->latest, session, transcript->held);
}
