int down(volatile char *above) { volatile char frame[256] = {*above}; return down(frame) + frame[1]; }
int main(void) { return down(""); }
