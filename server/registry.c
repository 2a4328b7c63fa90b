/* The build defines SB_EXTENSIONS from each folder's meson.build. */
#include "server/play/extension.h"

#include "server/extension_list.h"

#define X(name) extern const sb_extension sb_##name##_extension;
SB_EXTENSIONS
#undef X

#define X(name) &sb_##name##_extension,
const sb_extension *const sb_extensions[] = {SB_EXTENSIONS NULL};
