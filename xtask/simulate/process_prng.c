// The one function of bcryptprimitives.dll that Rust's std imports, for a Wine that lacks it. It seeds only hash tables.
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count);
}
