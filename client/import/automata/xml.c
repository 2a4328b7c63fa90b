/* Collects an XML document's elements through expat. */
#include "client/import/automata/xml.h"

#include <expat.h>

typedef struct {
    sb_xml *xml;
    XML_Parser parser;
    uint32_t skipped_lines;
    uint32_t open, newest;
    sb_text text;
} reader;

static uint32_t current_line(const reader *read) {
    return (uint32_t)XML_GetCurrentLineNumber(read->parser) + read->skipped_lines;
}

static uint32_t add_element(reader *read, const char *name, const char *text) {
    sb_xml *xml = read->xml;
    uint32_t id = (uint32_t)xml->elements.count, name_id = sb_names_add(&xml->strings, name);
    sb_vec_push(&xml->elements, (sb_element){name_id, sb_names_add(&xml->strings, text), read->open,
                                             id + 1, current_line(read)});
    return id;
}

static void on_start(void *data, const char *name, const char **attributes) {
    reader *read = data;
    read->open = read->newest = add_element(read, name, "");
    for (; *attributes; attributes += 2) {
        read->text.count = 0;
        sb_text_printf(&read->text, "@%s", attributes[0]);
        add_element(read, read->text.items, attributes[1]);
    }
    read->text.count = 0;
}

static void on_text(void *data, const char *text, int size) {
    reader *read = data;
    sb_text_add_bytes(&read->text, text, (size_t)size);
}

/* Blanks around a text are layout, but a lone blank is a symbol. */
static void on_end(void *data, const char *name) {
    (void)name;
    reader *read = data;
    sb_element *element = &read->xml->elements.items[read->open];
    if (read->open == read->newest) {
        bool blank = !strcmp(sb_text_string(&read->text), " ");
        element->text = sb_names_add(&read->xml->strings, blank ? " " : sb_trim(read->text.items));
    }
    element->end = (uint32_t)read->xml->elements.count;
    read->open = element->parent;
}

sb_status sb_xml_parse(const sb_input *input, sb_xml *xml, sb_error *error) {
    reader read = {xml, XML_ParserCreate(NULL), .open = SB_NONE};
    size_t skipped = strspn(input->text, " \t\r\n"); /* XML allows none before its declaration */
    for (size_t i = 0; i < skipped; i++)
        read.skipped_lines += input->text[i] == '\n';
    XML_SetUserData(read.parser, &read);
    XML_SetElementHandler(read.parser, on_start, on_end);
    XML_SetCharacterDataHandler(read.parser, on_text);
    sb_status status = SB_OK;
    if (!XML_Parse(read.parser, input->text + skipped, (int)(input->size - skipped), true))
        status = sb_fail_at(error, current_line(&read), "this is not well-formed XML: %s",
                            XML_ErrorString(XML_GetErrorCode(read.parser)));
    XML_ParserFree(read.parser);
    sb_vec_free(&read.text);
    return status;
}

void sb_xml_free(sb_xml *xml) {
    sb_vec_free(&xml->elements);
    sb_names_free(&xml->strings);
}

uint32_t sb_xml_child(const sb_xml *xml, uint32_t element, const char *name) {
    if (element == SB_NONE)
        return SB_NONE;
    const sb_element *all = xml->elements.items;
    for (uint32_t child = element + 1; child < all[element].end; child = all[child].end)
        if (!strcmp(sb_xml_name(xml, child), name))
            return child;
    return SB_NONE;
}

const char *sb_xml_name(const sb_xml *xml, uint32_t element) {
    return element == SB_NONE ? "" : sb_names_at(&xml->strings, xml->elements.items[element].name);
}

const char *sb_xml_text(const sb_xml *xml, uint32_t element) {
    return element == SB_NONE ? "" : sb_names_at(&xml->strings, xml->elements.items[element].text);
}
