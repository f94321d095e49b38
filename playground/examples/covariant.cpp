// Leaf::next returns an Item *, where Node::next returns a Data *.
// The Data in an Item lies after its vtable pointer, so the result
// must move by 4 bytes on ARM. Click the `call` of each
// function in the IR to see how, and then choose x86-64.

struct Data { int value; };

struct Node {
    virtual Data *next();
};

struct Leaf final : Node {
    struct Item : Data { virtual void touch(); };
    Item *next() override;
};

int through_vtable(Node &node) { return node.next()->value; }

int made_direct(Leaf &leaf) { return ((Node &)leaf).next()->value; }
