// tests/driver/workbench/explain-temporaries.cpp: a member of a temporary is no lvalue (C++17 [expr.ref]).
// RUN: %clef explain %s:6:27 | grep -F "mk().x" | grep "is a value of the type 'int'"
// RUN: %clef explain %s:7:28 | grep -F "kept().x" | grep "is an lvalue of the type 'int'"
struct Point { int x; };
Point mk(), &kept();
int first() { return mk().x; }
int last() { return kept().x; }
