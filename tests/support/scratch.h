/* A temporary folder, under TMPDIR. A failure here ends the program. */
#pragma once

char *sb_test_folder_make(void);
/* Removes it with all that it holds, and frees the path. */
void sb_test_folder_remove(char *path);
