// Adds two numbers, but only in a container that holds no trace of any other run.
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static int count(const char *path, int numbered) {
    int n = 0;
    DIR *dir = opendir(path);
    for (struct dirent *e; (e = readdir(dir));)
        if (numbered ? atoi(e->d_name) > 1 : e->d_name[0] != '.') n++, fprintf(stderr, "%s/%s\n", path, e->d_name);
    closedir(dir);
    return n;
}

int main(void) {
    struct stat tmp;
    struct rlimit files;
    int a, b;
    if (count("/tmp", 0) || count("/dev/shm", 0) || count("/proc", 1) != 1 || count("/program", 0) != 1) return 1;
    if (stat("/tmp", &tmp) || (tmp.st_mode & 07777) != 01777) return 2;
    if (getrlimit(RLIMIT_NOFILE, &files) || files.rlim_cur < 100 || getpriority(PRIO_PROCESS, 0) > 10) return 3;
    if (!fopen("/tmp/mine", "w")) return 4;
    if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b);
}
