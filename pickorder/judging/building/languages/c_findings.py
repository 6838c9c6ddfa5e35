"""Reports from sanitizers and the C and C++ libraries are put into sentences for a beginner."""

import re
from dataclasses import replace

from pickorder.judging.building.languages.patterns import Trace

# In GCC and Clang, -ftrivial-auto-var-init=pattern leaves these values in an int or a long long.
FILLERS = re.compile(r"(?<!\d)-(?:16843010|72340172838076674|1431655766|6148914691236517206)\b")
UNSET = "the value comes from a variable that was never given one"

# Each table has patterns and their sentences. The first that matches counts.
UNDEFINED = [
    (
        r"index (\S+) out of bounds for type '[^'\[]*\[(\d+)\]",
        r"index \1 is outside an array of \2 elements, whose indices start at 0",
    ),
    (r"index (\S+) out of bounds", r"index \1 is outside the array"),
    (
        r"signed integer overflow: (.+) cannot be represented in type '(.+?)'",
        r"\1 overflows: the result does not fit in \2",
    ),
    (r"division by zero", "a division or a remainder by 0"),
    (r"end of a value-returning", "this function ends with no `return`: add one, or make it void"),
    (r"null pointer", "a null pointer is used"),
    (r"not a valid value for type '(.+?)'", r"a \1 is read that was never given a value"),
    (r"variable length array bound .* (\S+)$", r"an array is declared with \1 elements"),
    (r"insufficient space for an object", "memory outside an array is used"),
]
ADDRESS = [
    (r"(?:stack|global)-buffer-\w+flow", "{access} lies outside {array}"),
    (r"heap-buffer-overflow", "{access} lies outside a vector or an allocated block"),
    (r"container-overflow", "{access} lies past the end of a vector"),
    (
        r"heap-use-after-free",
        "{access} goes to memory that was freed, as through an iterator or a reference "
        "after an erase or a push_back",
    ),
    (r"stack-use-after", "{access} goes to a local variable that no longer exists"),
    (r"double-free", "the same memory is freed twice"),
    (r"attempting free", "memory is freed that was never allocated"),
    (r"stack-overflow", "the stack overflows: a recursion never ends, or a local array is huge"),
    (r"allocation size|out of memory|calloc", "an impossible amount of memory is asked for"),
    (r"negative-size", "a negative size is given, as by a range that ends before it begins"),
    (r"param-overlap", "a copy overlaps its source, which needs memmove"),
    (r"SEGV on unknown address 0x0{9}", "a null pointer is used"),
    (r"SEGV|BUS", "{access} goes through a bad pointer, or far outside an array"),
    (r"FPE", "a division or a remainder by 0"),
    (r"ABRT", "abort is called"),
    (r"ILL|TRAP", "a check in the library fails, or the processor lacks an instruction"),
]
LIBRARY = [
    (
        r"out-of-bounds index (-?\d+), but container only holds (\d+)",
        r"index \1 is outside a container of \2 elements, whose indices start at 0",
    ),
    (r"__n < |__pos <=? |index out of bounds", "an index is outside a vector, string or array"),
    (r"empty", "an element is taken from an empty container"),
    (r"(\w+) a past-the-end", r"an attempt to \1 end(), which stands after the last element"),
    (r"decrement a dereferenceable \(start", "an iterator steps back from begin()"),
    (r"singular", "an iterator is used after its element was erased or moved, or before it is set"),
    (r"irreflexive", "a comparison calls an element less than itself: it needs <, not <="),
    (r"not partitioned|not sorted", "a binary search or a merge is given a range out of order"),
]
ABORTS = [
    (
        r"terminate called after throwing an instance of '(.{1,999})'\s+what\(\): +(.+)",
        r"uncaught \1: \2",
    ),
    (r"terminate called after throwing an instance of '(.{1,999})'", r"uncaught \1"),
    (r"terminating (?:due to|with) uncaught exception of type (.+)", r"uncaught \1"),
    (r"Assertion `(.{1,999})' failed", r"the assertion \1 is false"),
    (r"Assertion failed: \(?(.{1,999}?)\)?, f", r"the assertion \1 is false"),
    (r"Assertion failed!\n(?:.*\n){1,4}Expression: (.{1,999})", r"the assertion \1 is false"),
    (r"\*\*\* (?:stack smashing|buffer overflow) detected", "a write went past a local array"),
    (
        r"^(?:free\(\)|malloc\(\)|munmap_chunk\(\)|realloc\(\)|double free|corrupted )",
        "the heap is damaged, as by a write outside a vector or an allocated block",
    ),
]
LIBRARY_REPORTS = [
    r"^In function:\n(?: .*\n)+\nError: ((?:.+\n)+)",  # libstdc++'s debug mode
    r"c\+\+[/\\]\S{1,99}:\d+:\s*[Ee]rror:\s+((?:.+\n)+)",  # the same in an old MinGW
    r"include[/\\].{0,999}: Assertion '(.+)' failed",  # libstdc++'s assertions
    r"include[/\\].{0,999}: (?:libc\+\+ Hardening )?assertion (.+ failed: .+)",  # libc++
]


def failed_check(text: str) -> Trace | None:
    """Return the trace of a check that failed in a sanitized build, if any."""
    if report := re.search(r":\d+: runtime error: (.+)", text):
        said = marked(sentence(UNDEFINED, report[1]), report[1])
        return Trace(said, line_start(report), is_a_check=True)
    for pattern in LIBRARY_REPORTS:
        if report := re.search(pattern, text, re.MULTILINE):
            message = " ".join(report[1].split()).rstrip(".")
            said = marked(sentence(LIBRARY, message), message)
            return Trace(said, line_start(report), is_a_check=True)
    if report := re.search(r"==\d+==ERROR: AddressSanitizer: (.+)", text):
        of_memory = Trace(of_address(report[1], text[report.end() :]), report.start())
        return replace(aborted(text) or of_memory, is_a_check=True)
    return None


def aborted(text: str) -> Trace | None:
    """Return the trace of an abort that any build reports, such as an uncaught exception."""
    for pattern, template in ABORTS:
        if report := re.search(pattern, text, re.MULTILINE):
            return Trace(report.expand(template).rstrip(), line_start(report))
    return None


def of_address(head: str, rest: str) -> str:
    access = re.search(r"\b(READ|WRITE) (?:of size|memory access)", rest)
    name = re.search(r"'(\w+)'[^'\n]* <== Memory access|global variable '(\w+)'", rest)
    words = {
        "access": f"a {access[1].lower()}" if access else "an access",
        "array": f"the array {name[1] or name[2]}" if name else "an array",
    }
    templates = (template for pattern, template in ADDRESS if re.search(pattern, head))
    template = next(templates, None)
    return template.format_map(words) if template else head.partition(" on ")[0]


def sentence(table: list[tuple[str, str]], message: str) -> str:
    for pattern, template in table:
        if match := re.search(pattern, message):
            return match.expand(template)
    return message


def marked(said: str, message: str) -> str:
    return f"{said}; {UNSET}" if FILLERS.search(message) else said


def line_start(match: re.Match[str]) -> int:
    return match.string.rfind("\n", 0, match.start()) + 1
