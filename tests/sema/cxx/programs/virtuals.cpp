// tests/sema/cxx/programs/virtuals.cpp: virtual functions, covariant results, abstract classes, and new and delete.
// RUN: %S/../compare.sh %clef %s
#include "trace.h"

struct Data { long long payload = 1; };
struct Shape : Data {
    Shape() { describe(); }
    virtual ~Shape() { describe(); }
    virtual void describe() const { printf("shape\n"); }
    virtual int area(int scale = 1) const = 0;
    virtual Data *data(Noisy) { return this; }
    virtual Data &reference() { return *this; }
    virtual Shape *clone() const = 0;
    virtual Noisy value() const { return 1; }
    virtual bool operator==(const Shape &) const { return false; }
  protected:
    int secret = 3;
};
int Shape::area(int) const { return -1; }
class Square : public Shape {
    int side;
  public:
    Square(int side) : side(side) { describe(); }
    ~Square() override { describe(); }
    void describe() const override { printf("square %d\n", side + secret); }
    int area(int scale = 2) const override { return side * side * scale + Shape::area(); }
    Shape *data(Noisy n) override { return n.id ? this : nullptr; }
    Square &reference() override;
    Square *clone() const override { return new Square(*this); }
    Noisy value() const final { return side; }
    bool operator==(const Shape &other) const override { return area(1) == other.area(); }
};
Square &Square::reference() { return *this; }
struct Tile final : Square { Noisy mark = 5; Tile() : Square(4) {} Tile *data(Noisy) override { return this; } };
struct Pooled {
    int n[3];
    virtual ~Pooled() { printf("~Pooled\n"); }
    static void *operator new(size_t size) { printf("pool %d\n", (int)size); return malloc(size); }
    static void operator delete(void *p, size_t size) { printf("unpool %d\n", (int)size); free(p); }
    void *operator new[](size_t size, int tag) { printf("pool[] %d %d\n", (int)size, tag); return malloc(size); }
    void operator delete[](void *p, size_t size) { printf("unpool[] %d\n", (int)size); free(p); }
};
struct Bigger : Pooled { double more[4]; };
struct Failing { Noisy n; void *operator new(size_t) noexcept { return nullptr; } };
struct alignas(8) Wide { ~Wide() {} };
struct Hiding : Square { Hiding() : Square(1) {} using Square::area; int area(const char *) const { return 99; } };

void exercise(Shape &shape) {
    SHOW(shape.area()); SHOW(shape.data(1)->payload); SHOW(shape.data(0) == nullptr); SHOW(&shape.reference() == &shape);
    Shape *copy = shape.clone();
    SHOW(*copy == shape); SHOW(copy->value().id);
    delete copy;
}

int main() {
    Square square(3); Tile tile;
    exercise(square); exercise(tile);
    Shape &known = tile; SHOW(known.area()); SHOW(known.data(1) == &tile); SHOW(((Shape *)&square)->data(0) == nullptr);
    Data *base = &tile, *none = (Tile *)nullptr;
    SHOW((char *)base - (char *)&tile); SHOW(static_cast<Tile *>(base)->mark.id); SHOW(static_cast<Tile *>(none) == nullptr);
    SHOW(static_cast<Tile &>(*base).mark.id); SHOW(base == &tile); SHOW((none ? &tile : base) == base);
    delete new Tile; delete (Shape *)nullptr; delete[] (Noisy *)nullptr;
    int *number = new int(4), *zeros = new int[3](), *listed = new int[*number]{1, 2};
    SHOW(*number + zeros[2] + listed[1] + listed[3]);
    delete number; delete[] zeros; delete[] listed;
    for (int n = 0; n < 3; n++) { Noisy *many = new Noisy[n]; SHOW(((size_t *)many)[-1]); delete[] many; }
    auto grid = new Noisy[2][2]{{1, 2}, {3}}; delete[] grid;
    Pooled *pooled = new Bigger; delete pooled; delete[] new (7) Bigger[2]; ::delete ::new Bigger;
    SHOW(new Failing == nullptr);
    delete[] new Wide[2];
    alignas(Tile) char buffer[sizeof(Tile)];
    Shape *placed = new (buffer) Tile; placed->~Shape();
    Noisy *in_place = new (buffer) Noisy[2]; in_place[1].~Noisy(); in_place->Noisy::~Noisy();
    Hiding hiding; SHOW(hiding.area("") + hiding.area(3));
    Shape **shapes = new Shape *[2]{&square, &tile}; SHOW(shapes[1]->area()); delete[] shapes;
}
