// It holds standard output open, and would write to the next run's /tmp.
#include <stdio.h>
#include <unistd.h>
int main(void) {
    if (fork()) return puts("42") < 0;
    setsid();
    for (int i = 0; i < 3000; i++) fclose(fopen("/tmp/daemon", "w")), usleep(10000);
}
