// Every object of the trusted library is linked into this, and nothing else of the project.

#include "trusted/language/formula.hpp"

int main() {
    return boltzcheck::Formula("sigm(log(3)) == 3/4", "a test").holds() == boltzcheck::Truth::yes ? 0 : 1;
}
