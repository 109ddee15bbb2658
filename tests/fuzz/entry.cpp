#include "parsers.hpp"

// tests/fuzz/run compiles this once for each parser.
#ifndef PARSER
#define PARSER data
#endif

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    boltzcheck::fuzz::PARSER({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
