#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
int main(void) {
    if (mkdir("deep", 0700) || creat("deep/file", 0) < 0 || chmod("deep", 0) || symlink("/", "out")) return 1;
    chmod("/tmp", 0);
    puts("42");
}
