// Threads that do one short job after another together. Between jobs they spin for a moment before
// they sleep, since waking a core takes as long as a small job.
#pragma once

#include <atomic>
#include <functional>
#include <new>
#include <system_error>
#include <thread>
#include <vector>

namespace tilefit {

class ThreadPool {
  public:
    ~ThreadPool() {
        dismissed_ = true;
        next_round();
        for (std::thread& helper : helpers_) helper.join();
    }

    // Calls `job(i)` on up to `size` threads; this one is number 0. A job may throw only
    // std::bad_alloc, which is passed on once all have ended.
    void run(int size, const std::function<void(int)>& job) {
        if (size == 1) return job(0);
        hire(size - 1);
        job_ = &job;
        size_ = size;
        busy_ = static_cast<int>(helpers_.size());
        next_round();
        attempt(0);
        while (busy_ > 0) std::this_thread::yield();
        if (out_of_memory_.exchange(false)) throw std::bad_alloc();
    }

  private:
    static constexpr int spins_before_sleep = 1000;

    void attempt(int number) {
        try {
            (*job_)(number);
        } catch (const std::bad_alloc&) {
            out_of_memory_ = true;
        }
    }

    void next_round() {
        ++round_;
        round_.notify_all();
    }

    void hire(int helpers) {
        try {
            while (std::ssize(helpers_) < helpers)
                helpers_.emplace_back(&ThreadPool::serve, this, helpers_.size() + 1, round_.load());
        } catch (const std::system_error&) {  // the threads that did start share the work
        }
    }

    void serve(int number, int round) {
        for (;; ++round) {
            for (int spin = 0; spin < spins_before_sleep && round_ == round; ++spin)
                std::this_thread::yield();
            round_.wait(round);
            if (dismissed_) return;
            if (number < size_) attempt(number);
            --busy_;
        }
    }

    std::vector<std::thread> helpers_;
    const std::function<void(int)>* job_ = nullptr;
    int size_ = 0;
    std::atomic<int> round_ = 0, busy_ = 0;
    std::atomic<bool> dismissed_ = false, out_of_memory_ = false;
};

}  // namespace tilefit
