package dev.sagitta.jdbc;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;

/// A pool of one connection, which counts its loans.
final class Lender {
    final AtomicInteger onLoan = new AtomicInteger();
    final DataSource source;

    Lender(Connection connection) {
        Connection lent = proxy(Connection.class, (_, method, arguments) -> {
            if (method.getName().equals("close")) {
                onLoan.decrementAndGet();
                return null;
            }
            try {
                return method.invoke(connection, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
        source = proxy(DataSource.class, (_, _, _) -> {
            onLoan.incrementAndGet();
            return lent;
        });
    }

    static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(Lender.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
