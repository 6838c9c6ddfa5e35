/* A judge's Linux has no `pause` or `cls`, so system() prints nothing there for them. */
#ifdef __cplusplus
extern "C"
#endif
int system(const char *command) {
    (void)command;
    return 127;
}
