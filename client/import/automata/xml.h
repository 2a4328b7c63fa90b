/* An XML document as a flat list of elements in document order, read by expat. */
#pragma once

#include "client/import/reader.h"

typedef struct {
    uint32_t name, text; /* in `strings` */
    uint32_t parent;     /* SB_NONE for the root */
    uint32_t end;        /* just past its last descendant */
    uint32_t line;
} sb_element;

/* An attribute is a child element named "@NAME". Only elements with no others inside have text. */
typedef struct {
    SB_VEC(sb_element) elements;
    sb_names strings;
} sb_xml;

/* The caller frees `xml`, whatever the result. */
sb_status sb_xml_parse(const sb_input *input, sb_xml *xml, sb_error *error);
void sb_xml_free(sb_xml *xml);

/* The first child of this name. SB_NONE if there is none, or if `element` is SB_NONE. */
uint32_t sb_xml_child(const sb_xml *xml, uint32_t element, const char *name);

/* Both give "" for SB_NONE. */
const char *sb_xml_name(const sb_xml *xml, uint32_t element);
const char *sb_xml_text(const sb_xml *xml, uint32_t element);
