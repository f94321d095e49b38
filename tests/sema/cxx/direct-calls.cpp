// tests/sema/cxx/direct-calls.cpp: a call whose target is known is direct, with the type of the function that it really
// calls, and `clef explain` says why.
// RUN: %clef --target=armv7-unknown-linux-gnueabihf -emit-llvm %s | FileCheck %s
// RUN: explain() { %clef explain %s:$(grep -n "^[a-zA-Z]* \**$1(" %s | cut -d: -f1); }; \
// RUN:   explain final_class | grep "made direct, to 'Leaf::~Leaf', because the class 'Leaf' is final"; \
// RUN:   explain adjusted | grep "converted from 'Leaf \*' to 'Data \*', which adds 8 bytes"; \
// RUN:   explain final_function | grep "because 'Middle::last' is final"; \
// RUN:   explain local | grep "known to be exactly a 'Middle'"; \
// RUN:   explain qualified | grep "the name is qualified"; \
// RUN:   explain unknown | grep "not made direct, because the object may be of a class derived from 'Middle'"
struct Data { int n; };
struct Node : Data { virtual ~Node(); virtual Data *next(); virtual int last(); };
struct Middle : Node { Middle(); int last() final; };
struct Leaf final : Middle { ~Leaf() override; Leaf *next() override; };

// CHECK-LABEL: define {{.*}}final_class
// CHECK: call %struct.Leaf* @_ZN4LeafD1Ev(%struct.Leaf*
void final_class(Leaf *leaf) { static_cast<Node *>(leaf)->~Node(); }

// CHECK-LABEL: define {{.*}}deleted
// CHECK: call void @_ZN4LeafD0Ev(%struct.Leaf*
void deleted(Leaf *leaf) { delete static_cast<Node *>(leaf); }

// CHECK-LABEL: define {{.*}}adjusted
// CHECK: call %struct.Leaf* @_ZN4Leaf4nextEv(%struct.Leaf*
// CHECK: getelementptr i8, i8* {{.*}}, i32 4
// CHECK: select
Data *adjusted(Leaf &leaf) { return ((Node &)leaf).next(); }

// CHECK-LABEL: define {{.*}}final_function
// CHECK: call i32 @_ZN6Middle4lastEv(
int final_function(Middle *middle) { return static_cast<Node *>(middle)->last(); }

// CHECK-LABEL: define {{.*}}local
// CHECK: call %struct.Data* @_ZN4Node4nextEv(
void local() { Middle middle; Node &node = middle; node.next(); }

// CHECK-LABEL: define {{.*}}qualified
// CHECK: call i32 @_ZN4Node4lastEv(
int qualified(Node &node) { return node.Node::last(); }

// CHECK-LABEL: define {{.*}}unknown
// CHECK: call %struct.Data* %
Data *unknown(Middle &middle) { return middle.next(); }
