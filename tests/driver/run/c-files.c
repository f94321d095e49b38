// tests/driver/run/c-files.c: an interpreted program's files behave as a native one's do.
// RUN: %clef run %s < %s > interpreted && mv left-open left-by-interpreter
// RUN: gcc -w %s -o native && ./native < %s | diff - interpreted && diff left-open left-by-interpreter
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char letter;
    int number;
} Padded;

int main(void)
{
    FILE *file = fopen("text", "w");
    fprintf(file, "%d %s\nsecond line\n", 12, "word");
    printf("%d", fgetc(file));
    printf(" %d", ferror(file) != 0);
    printf(" %s", strerror(errno));
    printf(" %d", fprintf(file, "third line\n"));
    printf(" %d\n", fclose(file));
    file = fopen("text", "a");
    fputs("last", file);
    fclose(file);

    int number;
    char word[8], *line = NULL;
    size_t capacity = 0;
    file = fopen("text", "r");
    fscanf(file, "%d %7s", &number, word);
    printf("%d %s at %ld\n", number, word, ftell(file));
    while (getline(&line, &capacity, file) > 0)
        printf("[%s]", line);
    printf("%d", feof(file));
    fseek(file, -2, SEEK_END);
    printf(" %c", fgetc(file));
    printf(" %d", fputc('x', file));
    printf(" %d\n", fprintf(file, "x"));
    fclose(file);

    Padded written, read;
    written.letter = 'p', written.number = 7;
    file = tmpfile();
    fwrite(&written, sizeof written, 1, file);
    rewind(file);
    printf("%zu", fread(&read, sizeof read, 2, file));
    printf(" %c %d\n", read.letter, read.number);

    printf("%s\n", fopen("text", "wx") ? "made" : strerror(errno));
    printf("%s\n", fopen("text", "q") ? "opened" : strerror(errno));
    printf("%s\n", fgetc(fopen(".", "r")) == EOF ? strerror(errno) : "read");
    printf("%s\n", malloc((size_t)-1) ? "given" : strerror(errno));
    printf("%ld", ftell(stdin));
    getchar();
    rewind(stdin);
    printf(" %c\n", getchar());
    printf("%d", rename("text", "moved"));
    printf(" %s\n", fopen("text", "r") ? "opened" : strerror(errno));
    freopen("moved", "r", stdin);
    printf("%c", getchar());
    printf(" %d\n", remove("moved"));
    printf("%s %d\n", getenv("PATH"), getenv("no such name") == NULL);
    fputs("written at the exit", fopen("left-open", "w"));
    exit(0);
}
