// Text that stays text in the files we write.
#ifndef CLI_FORMATS_QUOTE_H
#define CLI_FORMATS_QUOTE_H

#include <stdio.h>

void quote_json(FILE *out, const char *text); // with its quotation marks; also valid YAML
void quote_xml(FILE *out, const char *text);

#endif
