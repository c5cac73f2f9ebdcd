"""The two ways in which Sinir hands a function to numba."""

import gc
import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import binding
from numba import types
from numba.core import codegen, compiler, registry
from numba.core.caching import FunctionCache
from numba.core.typing.templates import AbstractTemplate, infer, infer_global
from numba.extending import lower_builtin
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels never allocate, so they can do without reference counting, which would cost more than a small net's maths.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
# They deal with closures, array expressions and freeing memory.
_IDLE_PASSES = {"inline_closure_likes", "inline_inlinables", "inline_overloads", "nopython_rewrites", "ir_legalization"}


def _cache_folder() -> str:
    """numba notices a change to a kernel's own file only, so key the cache by all the code that kernels call."""
    package = Path(__file__).parent.parent
    digest = hashlib.sha256(f"boundscheck={numba.config.BOUNDSCHECK}".encode())
    for path in sorted([*package.glob("network/*.py"), *package.glob("rules/**/*.py")]):
        source = path.read_bytes()
        if b"sinir.network.compiling" in source or path.stem in ("compiling", "records", "vectors", "plan", "lesson"):
            digest.update(source)
    return str(user_cache_path("sinir") / "kernels" / digest.hexdigest()[:16])


_CACHE_FOLDER = _cache_folder()


def is_first_use() -> bool:
    """Whether no kernel has been compiled since Sinir was installed."""
    return not any(Path(_CACHE_FOLDER).rglob("*.nbi"))


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """numba's own readies the whole compiler before it loads a kernel, which takes a third of a second."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # A full disk costs only the next start its speed.
            super().save_overload(signature, compiled)


class _Lean(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Optimised once, where numba would do it twice, and with no loop unrolled: kernels choose their own strides."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        options = binding.create_pipeline_tuning_options(speed_level=2)
        options.loop_unrolling = options.loop_interleaving = options.slp_vectorization = False
        builder = binding.create_pass_builder(self._codegen._tm, options)
        builder.getModulePassManager().run(self._final_module, builder)


class _FewerPasses(compiler.Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        [pipeline] = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0].name() not in _IDLE_PASSES]
        return [pipeline]


class _LeanCompiler(_FewerPasses):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Lean(self.state.targetctx.codegen(), function.__name__)
        self.state.library.enable_object_caching()
        was_collecting = gc.isenabled()
        gc.disable()  # The compiler makes many objects and frees few, so looking for garbage only slows it.
        try:
            return super().compile_extra(function)
        finally:
            if was_collecting:
                gc.enable()


def kernel(function: Function, nogil: bool = True) -> Function:
    """Compiles a function that Python calls, and keeps the machine code on disk if it can."""
    programs_own_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _CACHE_FOLDER
    try:
        dispatcher = numba.njit(pipeline_class=_LeanCompiler, **_OPTIONS | {"nogil": nogil})(function)
        with suppress(RuntimeError):  # numba's word for having no folder that it can write to.
            dispatcher._cache = _QuickCache(function)
    finally:
        numba.config.CACHE_DIR = programs_own_folder
    return cast(Function, dispatcher)


def brief_kernel(function: Function) -> Function:
    """One that keeps the GIL. On a busy server, getting it back would take longer than the work."""
    return kernel(function, nogil=False)


class _Unfinished(_Lean):
    """Code that is only ever linked into kernels. numba would optimise and assemble it anew at every depth of call."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def inline(function: Function, is_wanted: Callable[[tuple[Any, ...]], bool] = lambda kinds: True) -> Function:
    """Compiles a function into the kernels that call it, with arguments by position. Python cannot call it."""

    @cache
    def compiled(kinds: tuple[Any, ...]) -> Any:
        target, flags = registry.cpu_target, compiler.Flags()
        target.options.parse_as_flags(flags, _OPTIONS | {"nopython": True, "no_cpython_wrapper": True})
        flags.forceinline = flags.no_compile = True
        library = _Unfinished(target.target_context.codegen(), function.__name__)
        return compiler.compile_extra(
            target.typing_context, target.target_context, function, kinds, None, flags, {}, library, _FewerPasses
        )

    @infer
    class Typing(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, kinds: Any, keywords: Any) -> Any:
            kinds = tuple(map(types.unliteral, kinds))
            return compiled(kinds).signature if is_wanted(kinds) else types.void(*kinds)

    @lower_builtin(function, types.VarArg(types.Any))  # type: ignore[untyped-decorator]
    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        if not is_wanted(call.args):
            return context.get_dummy_value()
        result = compiled(tuple(call.args))
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, call, values)

    infer_global(function, types.Function(Typing))
    return function


def rare(function: Function) -> Function:
    """Like `inline`, but left out for a plan, its first argument, that has no use for it. That compiles sooner."""
    return inline(function, lambda kinds: kinds[0].fields["is_rare"] != types.none)
