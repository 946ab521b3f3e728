"""A hint to the allocator, given once by each program that fits models."""


def keep_freed_memory() -> None:
    """Freeing one large block teaches glibc to keep freed memory for reuse.

    Otherwise it returns numpy's scratch arrays to the system, and faults them back in page by page.
    """
    bytes(31 * 2**20)
