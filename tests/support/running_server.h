// A real HTTP server on a thread of its own, with one handler for every request.
#pragma once

#include "server/http/http_server.h"
#include "server/http/listener.h"

#include <future>
#include <thread>

namespace vitrine::test {

class RunningServer
{
public:
    explicit RunningServer(const HttpHandler &handler)
        : m_socket(listenOn({"127.0.0.1", 0}).take())
        , m_server(m_loop, std::move(m_socket.fd), 1,
                   [handler](const HttpRequest &) {
                       return Admission{handler, {}};
                   })
        , m_thread([this] { m_server.run(); })
    {}
    ~RunningServer()
    {
        m_server.stop();
        m_thread.join();
    }

    const Authority &address() const { return m_socket.address; }

    // Returns when the server's thread has done it.
    void perform(const std::function<void()> &action)
    {
        const auto done = std::make_shared<std::promise<void>>();
        m_loop.post([&action, done] {
            action();
            done->set_value();
        });
        done->get_future().wait();
    }
    void advanceClock(Millis amount)
    {
        perform([this, amount] { m_loop.advanceClock(amount); });
    }

private:
    EventLoop m_loop;
    ListeningSocket m_socket;
    HttpServer m_server;
    std::thread m_thread;
};

} // namespace vitrine::test
