#include "cli/command.hpp"

int main() { return static_cast<int>(boltzcheck::cli::Exit::bad_input); }
