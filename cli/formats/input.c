#include "formats/input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

struct Input {
    const char *path;
    gzFile file; // which passes other files through as they are
};

Input *input_open(const char *path, Fault *fault) {
    Input *input = malloc(sizeof *input);
    if (input) *input = (Input){path, gzopen(path, "rb")};
    if (input && input->file) return input;
    fault_set(fault, input ? EXIT_BAD_INPUT : EXIT_FAILURE, (Place){path}, "cannot read: %s", strerror(errno));
    free(input);
    return NULL;
}

bool input_read(Input *input, void *bytes, size_t size, size_t *got, Fault *fault) {
    int count = gzread(input->file, bytes, (unsigned)size), status;
    gzerror(input->file, &status);
    *got = count > 0 ? (size_t)count : 0;
    if (status == Z_OK) return true;
    if (status == Z_MEM_ERROR) return FAIL_MEMORY(fault);
    if (status == Z_ERRNO) return FAIL_INPUT(fault, (Place){input->path}, "cannot read: %s", strerror(errno));
    return FAIL_INPUT(fault, (Place){input->path}, "this gzip file is %s",
                      status == Z_BUF_ERROR ? "cut short" : "damaged");
}

void input_close(Input *input) {
    if (input) gzclose(input->file);
    free(input);
}
