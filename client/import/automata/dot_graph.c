/* All use of libcgraph. */
#include "client/import/automata/dot_graph.h"

#include <cgraph.h>
#include <ctype.h>
#include <unistr.h>

/* libcgraph keeps no line numbers. So it is fed the text one arrow at a time, and an edge that it
 * makes belongs to the line of the last arrow. A piece also ends at each closing brace, as newer
 * releases drop what they have been fed beyond a graph's end. */
typedef struct {
    const char *at;
    bool in_arrow; /* the last character fed was an arrow's dash */
    uint32_t line, arrow_line;
    sb_dot_graph *graph;
} feeder;

static int feed(void *channel, char *buffer, int room) {
    feeder *feeding = channel;
    int size = 0;
    for (; size < room && *feeding->at; feeding->at++) {
        buffer[size++] = *feeding->at;
        feeding->line += *feeding->at == '\n';
        if (feeding->in_arrow)
            feeding->arrow_line = feeding->line;
        feeding->in_arrow = feeding->at[0] == '-' && feeding->at[1] == '>';
        if (feeding->in_arrow || *feeding->at == '}')
            room = size;
    }
    return size;
}

static void on_edge(Agraph_t *root, Agobj_t *edge, void *channel) {
    (void)root;
    feeder *feeding = channel;
    sb_vec_push(&feeding->graph->edges, (sb_dot_edge){edge, .line = feeding->arrow_line});
}

const char *sb_dot_attribute(void *object, const char *name) {
    const char *value = agget(object, (char *)name);
    return value ? value : "";
}

bool sb_dot_is_invisible(void *object) {
    return strstr(sb_dot_attribute(object, "style"), "invis") != NULL;
}

/* Gives the bytes taken, or 0 if this is no entity that we know. */
static size_t add_entity(const char *at, sb_text *text) {
    static const char *const named[][2] = {
        {"&amp;", "&"},  {"&lt;", "<"},      {"&gt;", ">"},     {"&quot;", "\""},  {"&apos;", "'"},
        {"&nbsp;", " "}, {"&epsilon;", "ε"}, {"&lambda;", "λ"}, {"&Lambda;", "Λ"}, {"&Sigma;", "Σ"},
    };
    for (size_t i = 0; i < SB_COUNT(named); i++) {
        if (sb_starts_with(at, named[i][0])) {
            sb_text_add(text, named[i][1]);
            return strlen(named[i][0]);
        }
    }
    if (at[1] != '#')
        return 0;
    char *end;
    bool hex = tolower((unsigned char)at[2]) == 'x';
    unsigned long code = strtoul(at + 2 + hex, &end, hex ? 16 : 10);
    uint8_t bytes[6];
    int size = u8_uctomb(bytes, (ucs4_t)SB_MIN(code, UINT32_MAX), sizeof bytes);
    if (*end != ';' || !code || size < 0)
        return 0;
    sb_text_add_bytes(text, bytes, (size_t)size);
    return (size_t)(end + 1 - at);
}

/* The same for an HTML tag, or in plain text an escape. */
static size_t add_markup(const char *at, bool html, char line_break, sb_text *text) {
    if (html && *at == '<') {
        if (!strncasecmp(at, "<br", 3) || !strncasecmp(at, "</tr", 4))
            sb_vec_push(text, line_break);
        return strcspn(at, ">") + (strchr(at, '>') != NULL);
    }
    if (html && *at == '\n')
        return 1 + strspn(at + 1, " \t");
    if (html || *at != '\\' || !at[1] || !strchr("nlr\\", at[1]) || !strncmp(at, "\\lambda", 7))
        return 0;
    sb_vec_push(text, at[1] == '\\' ? at[1] : line_break);
    return 2;
}

void sb_dot_decode(const char *attribute, char line_break, sb_text *text) {
    bool html = *attribute && aghtmlstr((char *)attribute);
    for (const char *at = attribute; *at;) {
        size_t taken = *at == '&' ? add_entity(at, text) : add_markup(at, html, line_break, text);
        if (!taken)
            sb_vec_push(text, *at);
        at += SB_MAX(taken, 1);
    }
    sb_text_string(text);
}

static char *decoded(const char *attribute) {
    sb_text text = {0};
    sb_dot_decode(attribute, '\n', &text);
    return text.items;
}

const char *sb_dot_exact_rest(const sb_dot_edge *edge) {
    const char *attribute = sb_dot_attribute(edge->object, "input");
    if (!*attribute)
        return NULL;
    char *input = decoded(attribute);
    size_t size = strlen(input);
    bool exact = !strncmp(edge->label, input, size) && strchr("/", edge->label[size]);
    free(input);
    return exact ? edge->label + size : NULL;
}

/* A lexer's automaton may have an edge on `\n` itself. */
static void read_label(sb_dot_edge *edge) {
    const char *label = sb_dot_attribute(edge->object, "label");
    if (!*label)
        label = sb_dot_attribute(edge->object, "xlabel");
    edge->html = *label && aghtmlstr((char *)label);
    bool escape = !strcmp(label, "\\n") || !strcmp(label, "\\r");
    edge->label = escape ? sb_strdup(label) : decoded(label);
    if (!sb_dot_exact_rest(edge))
        edge->label = sb_trim(edge->label);
}

static void list_nodes(sb_dot_graph *graph, sb_map *ids) {
    for (Agnode_t *node = agfstnode(graph->object); node; node = agnxtnode(graph->object, node)) {
        const char *label = sb_dot_attribute(node, "label");
        *sb_map_at(ids, AGSEQ(node)) = (uint32_t)graph->nodes.count;
        sb_vec_push(&graph->nodes,
                    (sb_dot_node){node, sb_strdup(agnameof(node)),
                                  *label && strcmp(label, "\\N") != 0 ? decoded(label) : NULL});
    }
}

static void link_edges(sb_dot_graph *graph, const sb_map *ids) {
    for (size_t i = 0; i < graph->edges.count; i++) {
        sb_dot_edge *edge = &graph->edges.items[i];
        Agedge_t *object = edge->object;
        bool back = !strcmp(sb_dot_attribute(object, "dir"), "back");
        edge->from = sb_map_get(ids, AGSEQ(back ? aghead(object) : agtail(object)));
        edge->to = sb_map_get(ids, AGSEQ(back ? agtail(object) : aghead(object)));
        read_label(edge);
        graph->nodes.items[edge->from].out++;
        graph->nodes.items[edge->from].labelled_out += *edge->label != '\0';
        graph->nodes.items[edge->to].in++;
    }
}

/* Warnings count too: after one, `1a` is two nodes. */
static sb_status check_syntax(sb_error *error) {
    char *message = aglasterr();
    if (!message)
        return SB_OK;
    *strchrnul(message, '\n') = '\0';
    sb_error_set(error, "%s", sb_trim(message + (*message == ':')));
    free(message);
    return SB_INVALID;
}

/* Reading into an open graph also overrides `strict`, which would drop parallel edges. */
sb_status sb_dot_parse(const sb_input *input, sb_dot_graph *graph, sb_error *error) {
    feeder feeding = {input->text, .line = 1, .graph = graph};
    Agiodisc_t io = {.afread = feed};
    Agdisc_t discipline = {.id = &AgIdDisc, .io = &io};
    Agcbdisc_t callbacks = {.edge.ins = on_edge};
    agseterr(AGMAX);
    Agraph_t *root = agopen("file", Agdirected, &discipline);
    agpushdisc(root, &callbacks, &feeding);
#ifdef SB_AGCONCAT_TAKES_NAME
    graph->object = agconcat(root, NULL, &feeding, &discipline);
#else
    graph->object = agconcat(root, &feeding, &discipline);
#endif
    SB_TRY(check_syntax(error));
    if (agread(&feeding, &discipline))
        return sb_fail(error, SB_INVALID, "it holds several graphs; put each in a file of its own");
    SB_TRY(check_syntax(error));
    if (!graph->object || !agnnodes(root))
        return sb_fail(error, SB_INVALID, "it holds no graph with any nodes");
    if (graph->edges.count && !graph->edges.items[0].line)
        return sb_fail(error, SB_INVALID,
                       "this is an undirected graph; an automaton is a `digraph`");
    sb_map ids = {0};
    list_nodes(graph, &ids);
    link_edges(graph, &ids);
    sb_map_free(&ids);
    return SB_OK;
}
