/* support/digest.h: 128 bits that stand for any number of bytes (FNV-1a), to name files and to notice damage. It is no
 * defence against someone who forges them. */
#ifndef CLEF_SUPPORT_DIGEST_H
#define CLEF_SUPPORT_DIGEST_H

#include "support/compiler.h"

typedef UInt128 Digest;

#define EMPTY_DIGEST ((Digest)0x6c62272e07bb0142U << 64 | 0x62b821756295c58dU)

static inline Digest digest_more(Digest digest, const void *bytes, size_t size)
{
    const Digest prime = (Digest)1 << 88 | 0x13b;
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const unsigned char *)bytes)[i]) * prime;
    return digest;
}

#endif
