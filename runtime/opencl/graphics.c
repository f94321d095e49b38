/* runtime/opencl/graphics.c: OpenGL, EGL and Direct3D, with which no context is shared.
 * The loader calls whatever is in the dispatch table, even for an extension that the platform does not name, so each
 * entry point must be there to fail. */
#include "runtime/opencl/graphics.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

cl_mem clCreateFromGLBuffer(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int *error_out)
{
    return fail(CL_INVALID_CONTEXT, error_out);
}

cl_mem clCreateFromGLTexture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint miplevel,
                             cl_GLuint texture, cl_int *error_out)
{
    return fail(CL_INVALID_CONTEXT, error_out);
}

cl_mem clCreateFromGLTexture2D(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint miplevel,
                               cl_GLuint texture, cl_int *error_out)
{
    return fail(CL_INVALID_CONTEXT, error_out);
}

cl_mem clCreateFromGLTexture3D(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint miplevel,
                               cl_GLuint texture, cl_int *error_out)
{
    return fail(CL_INVALID_CONTEXT, error_out);
}

cl_mem clCreateFromGLRenderbuffer(cl_context context, cl_mem_flags flags, cl_GLuint renderbuffer, cl_int *error_out)
{
    return fail(CL_INVALID_CONTEXT, error_out);
}

cl_int clGetGLObjectInfo(cl_mem memory, cl_gl_object_type *gl_object_type, cl_GLuint *gl_object_name)
{
    return CL_INVALID_GL_OBJECT;
}

cl_int clGetGLTextureInfo(cl_mem memory, cl_gl_texture_info name, size_t size, void *value, size_t *size_out)
{
    return CL_INVALID_GL_OBJECT;
}

cl_int clGetGLContextInfoKHR(const cl_context_properties *properties, cl_gl_context_info name, size_t size, void *value,
                             size_t *size_out)
{
    return CL_INVALID_OPERATION;
}

cl_event clCreateEventFromGLsyncKHR(cl_context context, cl_GLsync sync, cl_int *error_out)
{
    return fail(CL_INVALID_CONTEXT, error_out);
}

cl_mem clCreateFromEGLImageKHR(cl_context context, CLeglDisplayKHR display, CLeglImageKHR image, cl_mem_flags flags,
                               const cl_egl_image_properties_khr *properties, cl_int *error_out)
{
    return fail(CL_INVALID_OPERATION, error_out);
}

cl_event clCreateEventFromEGLSyncKHR(cl_context context, CLeglSyncKHR sync, CLeglDisplayKHR display, cl_int *error_out)
{
    return fail(CL_INVALID_OPERATION, error_out);
}

cl_int find_no_direct3d_devices(cl_platform_id platform, cl_uint source, void *object, cl_uint set, cl_uint capacity,
                                cl_device_id *devices, cl_uint *count_out)
{
    return CL_DEVICE_NOT_FOUND;
}

cl_int find_no_media_devices(cl_platform_id platform, cl_uint adapter_count, cl_uint *types, void *adapters,
                             cl_uint set, cl_uint capacity, cl_device_id *devices, cl_uint *count_out)
{
    return CL_DEVICE_NOT_FOUND;
}

cl_mem refuse_direct3d_buffer(cl_context context, cl_mem_flags flags, void *resource, cl_int *error_out)
{
    return fail(CL_INVALID_CONTEXT, error_out);
}

cl_mem refuse_direct3d_texture(cl_context context, cl_mem_flags flags, void *resource, cl_uint part, cl_int *error_out)
{
    return fail(CL_INVALID_CONTEXT, error_out);
}

cl_mem refuse_media_surface(cl_context context, cl_mem_flags flags, cl_uint type, void *surface, cl_uint plane,
                            cl_int *error_out)
{
    return fail(CL_INVALID_CONTEXT, error_out);
}

cl_int refuse_shared_objects(cl_command_queue queue, cl_uint count, const cl_mem *objects, cl_uint wait_count,
                             const cl_event *waited, cl_event *event)
{
    return CL_INVALID_CONTEXT;
}

/* NOLINTEND(misc-unused-parameters) */
