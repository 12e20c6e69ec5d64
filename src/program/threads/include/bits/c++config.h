/* Has libstdc++ compile std::string into the program, where its accesses get hooks. */
#pragma GCC system_header
#include_next <bits/c++config.h>

#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE -1
