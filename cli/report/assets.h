/* The files of cli/report/page, which the build turns into strings. */
#ifndef CLI_REPORT_ASSETS_H
#define CLI_REPORT_ASSETS_H

extern const unsigned char page_template[], page_style[], page_script[];

#endif
