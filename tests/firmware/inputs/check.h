/* check.h: CHECK(condition) ends the firmware with a message unless the condition holds. */
#include "board.h"

#define CHECK(...) ((__VA_ARGS__) ? (void)0 : (print("failed: " #__VA_ARGS__ "\n"), stop(1)))
