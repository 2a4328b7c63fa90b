/* Builds paths in the user's configuration and state folders. */
#include "client/remote/folders.h"

#include "common/base/file.h"

#include <sys/stat.h>

static const struct {
    const char *variable, *under_home;
} folders[] = {
    [SB_CONFIG_FOLDER] = {"XDG_CONFIG_HOME", ".config"},
    [SB_STATE_FOLDER] = {"XDG_STATE_HOME", ".local/state"},
};

char *sb_user_path(sb_folder folder, const char *name) {
    const char *chosen = getenv(folders[folder].variable), *home = getenv("HOME");
    if (chosen && *chosen)
        return sb_format("%s/sibyl/%s", chosen, name);
    return home && *home ? sb_format("%s/%s/sibyl/%s", home, folders[folder].under_home, name)
                         : NULL;
}

sb_status sb_user_path_prepare(sb_folder folder, const char *name, char **path, sb_error *error) {
    *path = sb_user_path(folder, name);
    if (!*path)
        return sb_fail(error, SB_IO, "there is nowhere to keep files: set HOME or %s",
                       folders[folder].variable);
    sb_status status = sb_make_parents(*path, S_IRWXU, error);
    if (status != SB_OK) {
        free(*path);
        *path = NULL;
    }
    return status;
}
