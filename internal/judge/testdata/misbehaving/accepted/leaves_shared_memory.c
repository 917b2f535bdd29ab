#include <fcntl.h>
#include <mqueue.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>
int main(void) {
    if (shm_open("/left", O_CREAT | O_EXCL | O_RDWR, 0666) < 0) return 1;
    if (shmget(7, 4096, IPC_CREAT | 0666) >= 0 || semget(7, 1, IPC_CREAT | 0666) >= 0 || msgget(7, IPC_CREAT | 0666) >= 0) return 2;
    if (mq_open("/left", O_CREAT | O_RDWR, 0666, NULL) >= 0) return 3;
    puts("42");
}
