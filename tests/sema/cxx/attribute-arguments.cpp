// A name in an attribute is looked up as C++ looks up any other.
// RUN: %clef -verify -fsyntax-only %s
namespace sizes {
enum { LINE = 64 };
const int PAGE = 4096;
struct __attribute__((aligned(LINE))) Line {};
struct __attribute__((aligned(PAGE))) Page {};
}
static_assert(alignof(sizes::Line) == 64 && alignof(sizes::Page) == 4096, "");
int outside __attribute__((aligned(LINE))); // expected-error {{'LINE' is not declared}}
