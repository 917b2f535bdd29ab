#include <thread>
int main() {
    for (int i = 0; i < 8; i++) std::thread([] { for (volatile int on = 1; on;); }).detach();
    std::this_thread::sleep_for(std::chrono::minutes(1));
}
