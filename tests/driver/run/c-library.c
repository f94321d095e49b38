// tests/driver/run/c-library.c: an interpreted C program prints what the system's compiler and C library make it print.
// RUN: printf '3 -7 0x1f 2.5e1 word,rest of line\nsecond line\n12abc' > input
// RUN: gcc -w %s -o native -lm; status=0; ./native one -2 < input > expected 2>&1 || status=$?; test $status = 42
// RUN: status=0; PATH= %clef run %s one -- -2 < input > actual 2>&1 || status=$?; diff expected actual; test $status = 42
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct Node {
    struct Node *next;
    char *name;
    double score;
} Node;

typedef struct Pair {
    int key;
    char tag;
} Pair;

static int by_key(const void *a, const void *b) { return ((const Pair *)a)->key - ((const Pair *)b)->key; }
static void goodbye(void) { puts("goodbye; a kernel void of meaning"); }
static Pair swapped(Pair pair) { return (Pair){pair.tag, (char)pair.key}; }

static void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
}

static void lists(void)
{
    char text[] = ",ann,,bob;cy";
    Node *head = NULL;
    for (char *word = strtok(text, ",;"); word; word = strtok(NULL, ",;")) {
        Node *node = malloc(sizeof *node);
        *node = (Node){head, strdup(word), sqrt(word[0])};
        head = node;
    }
    for (Node *next; head; head = next) {
        say("%-5s|%8.3f\n", head->name, head->score);
        next = head->next;
        free(head->name);
        free(head);
    }
}

static void sorting(int count)
{
    Pair *pairs = calloc(1, sizeof *pairs);
    printf("%d\n", rand());
    srand(4000000000u);
    for (int i = 0; i < count; i++) {
        pairs = realloc(pairs, (i + 1) * sizeof *pairs);
        pairs[i].key = rand() % 1000;
        pairs[i].tag = 'a' + i;
    }
    qsort(pairs, count, sizeof *pairs, by_key);
    int copy[count];
    for (int i = 0; i < count; i++)
        printf("%d%c ", copy[i] = pairs[i].key, pairs[i].tag);
    printf("%td %d\n", (Pair *)bsearch(&pairs[4], pairs, count, sizeof *pairs, by_key) - pairs, swapped(pairs[0]).key);
    free(pairs);
}

static void formats(void)
{
    char text[8];
    printf("%5d|%-5d|%05d|%+d|% d|%x|%#X|%#o|%u|%hhd|%hu\n", 1, 2, -3, 4, 5, 255, 255, 8, -1, (char)200, (short)-1);
    printf("%ld %llu %zu %" PRId64 " %c%3c %% %.2s|%*d|%-*d|%.*f\n", LONG_MIN, ULLONG_MAX, sizeof(Node), INT64_MAX, 'a',
           'b', "xyz", 4, 7, 4, 7, 1, 2.25);
    printf("%f %e %g %G %10.4f %f %.70f %p\n", 1.5f, 12345.678, 1e-5, 1e20, M_PI, INFINITY, DBL_EPSILON, NULL);
    int length = snprintf(text, sizeof text, "%s-%d", "abcde", 1234);
    printf("%d %s\n", length, text);
    fflush(stdout);
    fprintf(stderr, "to stderr\n");
}

static void scanning(void)
{
    int a, b, c, n;
    float real;
    char word[8], line[32];
    printf("%d", scanf("%d %d %i %f %7[^,],", &a, &b, &c, &real, word));
    printf(" %d %d %d %g %s\n", a, b, c, real, word);
    while (fgets(line, sizeof line, stdin) && strchr(line, '\n'))
        fputs(line, stdout);
    printf("%d %d %d\n", feof(stdin) != 0, getchar(), scanf("%d", &a));
    printf("%d", sscanf(line, "%d%n%c%*c%s", &a, &n, word, word + 1));
    printf(" %d %d %s %d %d\n", a, n, word, sscanf("x", "%d", &a), sscanf(" ", "%d", &a));
}

static void strings_and_numbers(double x)
{
    char text[16], *end;
    strcat(strcpy(text, "hello"), " world");
    memmove(text + 1, text, 4);
    text[0] = toupper(text[0]);
    printf("%s %zu %s %s %zu %d %d\n", text, strlen(text), strstr(text, "wo"), strrchr(text, 'l'), strcspn(text, " "),
           strcmp(text, "Hi") < 0, memcmp(text, "Hh", 2));
    long value = strtol(" -0x1Fg", &end, 0);
    printf("%ld %s %d %g %lu\n", value, end, atoi("12x"), atof("1.5e2x"), strtoul("-1", NULL, 10));
    value = strtol("99999999999999999999", NULL, 10);
    printf("%ld %d %s\n", value, errno == ERANGE, strerror(errno));
    double whole, part = modf(x, &whole);
    printf("%g %g %.6f %.6f %g %g %g %ld %d %d %d\n", whole, part, pow(x, 3), sin(x), floor(x), fabs(-x), fmod(x, 2),
           lround(x), isnan(x) != 0, isinf(x / 0) != 0, abs(-3));
}

int main(int argc, char **argv)
{
    atexit(goodbye);
    assert(argv[argc] == NULL && time(NULL) > 0);
    printf("%d %s %d\n", argc, argv[1], atoi(argv[2]));
    lists();
    sorting(11);
    formats();
    scanning();
    strings_and_numbers(2.75);
    return 42;
}
