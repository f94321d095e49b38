/* runtime/interpreted/images.c: images for a kernel that is interpreted. The device library reads and writes their
 * pixels as it does in native code, and calls the services here when it finds a fault. */
#include "runtime/interpreted/internal.h"

/* One image may be passed for reading and also for writing, and then the two can race. */
static bool are_pixels_read_only(const Launch *root, const Region *region)
{
    for (size_t i = 0; i < root->region_count; i++)
        if (root->regions[i].kind == REGION_IMAGE && root->regions[i].start == region->start &&
            !root->regions[i].is_read_only)
            return false;
    return true;
}

/* The Image is in the launch that the host enqueued, so a block that has captured it finds it at the same address. */
VmCell add_image(Vm *vm, const Launch *root, size_t index)
{
    Region *region = &root->regions[index];
    VmCell pixels =
        vm_add_buffer(vm, (VmBuffer){region->start, region->size, .name = root->kernel->arguments[index].name,
                                     .is_read_only = are_pixels_read_only(root, region), .image = &region->image});
    region->image.pixels = (KernelPointer)pixels.bits;
    return vm_add_buffer(vm, (VmBuffer){&region->image, sizeof region->image, .is_read_only = true});
}

/* The first argument; NULL after a fault. */
static const Image *image_of(const VmCall *call, const char **name)
{
    const Launch *root = ((InterpretedProgram *)call->host)->launch->root;
    const Image *image = vm_bytes_to_read(call->vm, call->arguments[0], sizeof *image);
    for (size_t i = 0; image && i < root->kernel->argument_count; i++) {
        *name = root->kernel->arguments[i].name;
        if (root->regions[i].kind == REGION_IMAGE && &root->regions[i].image == image)
            return image;
    }
    vm_fault(call->vm, VM_ALWAYS, "uses something as an image that is none");
    return NULL;
}

static const char *size_text(Arena *arena, const Image *image)
{
    const char *text = arena_format(arena, "%d", image->sizes[0]);
    for (int axis = 1; axis < image->dimensions; axis++)
        text = arena_format(arena, "%s x %d", text, image->sizes[axis]);
    text = arena_format(arena, "%s pixel%s", text, image->dimensions == 1 && image->sizes[0] == 1 ? "" : "s");
    int layers = image->is_array ? image->sizes[image->dimensions] : 0;
    return layers ? arena_format(arena, "%d layer%s of %s", layers, layers == 1 ? "" : "s", text) : text;
}

/* The arguments are the image, whether it is written, and the pixel's three coordinates. */
void report_outside_image(VmCall *call)
{
    const char *name;
    const Image *image = image_of(call, &name);
    const VmCell *arguments = call->arguments;
    const int at[IMAGE_AXES] = {(int)arguments[2].bits, (int)arguments[3].bits, (int)arguments[4].bits};
    Arena *arena = &((InterpretedProgram *)call->host)->launch_arena;
    ArenaMark mark = arena_mark(arena);
    if (image)
        vm_fault(call->vm, VM_BOUNDS, "%s pixel %s of '%s', which has %s", arguments[1].bits ? "writes" : "reads",
                 vm_coordinates_text(call->vm, image, at), name, size_text(arena, image));
    arena_rewind(arena, mark);
}

static const char *numbers_of(ChannelEncoding encoding)
{
    return encoding == CHANNEL_SIGNED     ? "signed integers"
           : encoding == CHANNEL_UNSIGNED ? "unsigned integers"
                                          : "floating-point numbers";
}

/* The arguments are the image, whether it is written, and the encoding that the function is for. */
void report_wrong_image_function(VmCall *call)
{
    const char *name;
    const Image *image = image_of(call, &name);
    if (!image)
        return;
    const char *verb = call->arguments[1].bits ? "write" : "read";
    ChannelEncoding encoding = image->format.encoding;
    vm_fault(call->vm, VM_BOUNDS, "%ss '%s' as %s, but its format is for %s; use %s_image%s", verb, name,
             numbers_of((ChannelEncoding)call->arguments[2].bits), numbers_of(encoding), verb,
             encoding == CHANNEL_SIGNED     ? "i"
             : encoding == CHANNEL_UNSIGNED ? "ui"
                                            : "f");
}
