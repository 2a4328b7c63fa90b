#include "client/cli/hosting/folders.h"

#include "common/base/text.h"

#include <errno.h>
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

static sb_status make_parents(char *path, sb_error *error) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST)
            return sb_fail(error, SB_IO, "cannot make the folder %s: %s", path, strerror(errno));
        *slash = '/';
    }
    return SB_OK;
}

sb_status sb_user_path_prepare(sb_folder folder, const char *name, char **path, sb_error *error) {
    *path = sb_user_path(folder, name);
    if (!*path)
        return sb_fail(error, SB_IO, "there is nowhere to keep files: set HOME or %s",
                       folders[folder].variable);
    sb_status status = make_parents(*path, error);
    if (status != SB_OK) {
        free(*path);
        *path = NULL;
    }
    return status;
}
