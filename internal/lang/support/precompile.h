// What is precompiled as <bits/stdc++.h>. It declares nothing more than that header does.
#include <bits/stdc++.h>

// g++ puts off instantiating the templates that the header uses until the end of every program.
// Those that a constant expression calls are instantiated at once, and so saved with the header.
#if __cpp_lib_constexpr_string >= 201907L
static_assert([] {
    auto use = []<class C>(C c) {
        std::basic_string<C> s(40, c), t(s.c_str()), u(s.data(), 3), v(s), w(std::move(v)), x(s.begin(), s.end()), y(s, 1, 2);
        s.append(t).append(t.c_str()).append(t.data(), 2).append(70, c).insert(0, t).insert(0, 9, c).replace(0, 1, t).erase(0, 1);
        s.assign(t), s = t, s = std::move(w), s = t.c_str(), s += c, s += t;
        s.resize(200), s.reserve(900), s.push_back(c), s.swap(t), s.clear();
        return (s + t + c + t.c_str()).substr(1).compare(t) + t.find(c) + t.rfind(c) + (s == t) + (s < t) + t[0] + t.back();
    };
    return use('a') + use(L'a') + use(u'a') + use(U'a') + use(u8'a'), true;
}());
#endif

// This does the same for all the others, where g++ can load instantiate.cpp.
#pragma quarry instantiate
