"""Calls a component's function from a string to a string.

wasmtime's own wrapper looks up the types and makes two ctypes classes each time, which costs more than a small case.
"""

from ctypes import POINTER, byref, c_uint8, cast

from wasmtime import Store
from wasmtime import _ffi as ffi
from wasmtime.component import Func
from wasmtime.component._enter import enter_wasm


def call_with_text(function: Func, store: Store, text: str) -> str:
    given, result, data = ffi.wasmtime_component_val_t(), ffi.wasmtime_component_val_t(), text.encode()
    given.kind = ffi.WASMTIME_COMPONENT_STRING
    given.of.string = ffi.wasm_byte_vec_t(len(data), cast(data, POINTER(c_uint8)))  # type: ignore[arg-type]
    arguments = byref(function._func), store._context(), byref(given), 1, byref(result), 1
    enter_wasm(lambda: ffi.wasmtime_component_func_call(*arguments))
    try:
        return ffi.to_str_raw(result.of.string.data, result.of.string.size)
    finally:
        ffi.wasmtime_component_val_delete(byref(result))
